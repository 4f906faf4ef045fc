"""The other tests expect no faults, so check that a Reader can find some."""

FAULTY = """
<h1>Faults</h1><h3>A skipped level</h3><h2></h2>
<p style="color: #ccc">Pale</p><button></button><img src="data:,"><ul><p>Astray</p></ul><input>
<div role="button" tabindex="3" aria-pressed="maybe"><a href="#a">Nested</a></div>
"""


def test_a_reader_finds_every_serious_fault_that_the_whole_of_axe_does(new_reader):
    reader = new_reader("about:")
    reader.page.set_content(FAULTY)
    found = [fault.partition(":")[0] for fault in reader.faults()]
    whole = reader.page.evaluate("axe.run().then(r => r.violations)")
    assert found == [each["id"] for each in whole if each["impact"] in ("serious", "critical") for _ in each["nodes"]]
    assert {"color-contrast", "button-name", "image-alt"} <= set(found)
    assert "heading-order" in {each["id"] for each in whole} - set(found)
