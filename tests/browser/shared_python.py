"""One running Pyodide that answers the pages of many tests, since starting it is most of a page's cost."""

from playwright.sync_api import Browser, BrowserContext, ConsoleMessage, Page

# In a test's page: stands in for the site's worker. A lab keeps the real one, since its cells may change anything.
_RELAY = """(() => {
    const RealWorker = window.Worker;
    window.Worker = function (address, options) {
        if (!String(address).includes("_runtime/worker-") || location.pathname.includes("/labs/")) {
            return new RealWorker(address, options);
        }
        const visit = crypto.randomUUID();
        let setup;
        let queue;
        const worker = {
            terminate: () => (worker.onmessage = null),
            postMessage(message) {
                if (!setup) {
                    setup = message;
                    // Nothing is answered while a test holds the WebAssembly back.
                    const request = fetch(setup.addresses.wasm, { method: "HEAD" });
                    queue = request.catch(() => new Promise(() => {}));
                }
                const text = JSON.stringify({ address, options, setup, visit, message });
                queue = queue.then(() => askSharedPython(text));
                queue.then((reply) => worker.onmessage?.({ data: JSON.parse(reply) }));
            },
        };
        return worker;
    };
})()"""

# In the page that lasts: runs the site's own worker, once for each language.
_HOST = """() => {
    const workers = new Map();
    let calls = 0;

    function start(address, options, setup) {
        const worker = new Worker(address, options);
        worker.postMessage(setup);
        return worker;
    }

    function call(worker, message) {
        const id = ++calls;
        const { promise, resolve } = Promise.withResolvers();
        worker.addEventListener("message", function hear({ data }) {
            if (data.id !== id && !data.fatal) return;
            worker.removeEventListener("message", hear);
            resolve(data);
        });
        worker.postMessage({ ...message, id });
        return promise;
    }

    window.ask = async (text) => {
        const { address, options, setup, visit, message } = JSON.parse(text);
        const key = JSON.stringify(setup.addresses);
        if (!workers.has(key)) workers.set(key, start(address, options, setup));
        // Every page counts its slots from 0, and must not find another page's activities in them.
        const { request } = message;
        if (request?.slot !== undefined) request.slot = `${visit} ${request.slot}`;
        if (request?.forget) request.forget = request.forget.map((slot) => `${visit} ${slot}`);
        const answer = await call(workers.get(key), message.addresses ? { name: "ready" } : message);
        if (answer.fatal) {
            workers.get(key)?.terminate();
            workers.delete(key);
            return JSON.stringify(answer);
        }
        return JSON.stringify(message.addresses ? { loaded: true } : { ...answer, id: message.id });
    };
}"""


class SharedPython:
    """Each site's real worker, kept in a profile of its own. It has no store: a page sends its own with each tap."""

    def __init__(self, browser: Browser) -> None:
        self.asked: list[str] = []
        self.errors: list[str] = []
        self._browser = browser
        self._hosts: dict[str, Page] = {}

    def serve(self, context: BrowserContext, site: str) -> None:
        """Answer a profile's pages of `site`, in place of the workers that they would start."""
        context.expose_function("askSharedPython", lambda text: self._ask(site, text))
        context.add_init_script(_RELAY)
        if site not in self._hosts:
            self._hosts[site] = self._open_host(site)

    def stop(self) -> None:
        """End the workers and forget what they did. The next page starts one afresh."""
        for host in self._hosts.values():
            host.close()
        self._hosts.clear()
        self.asked.clear()
        self.errors.clear()

    def _open_host(self, site: str) -> Page:
        host = self._browser.new_page(service_workers="block")
        host.goto(f"{site}_runtime/")  # a list of files: any page of the site that runs no script would do
        host.context.on("request", lambda request: self.asked.append(request.url))
        host.on("console", self._note_error)
        host.evaluate(_HOST)
        return host

    def _ask(self, site: str, text: str) -> str:
        return self._hosts[site].evaluate("text => ask(text)", text)

    def _note_error(self, line: ConsoleMessage) -> None:
        if line.type == "error" and not line.location["url"].endswith("favicon.ico"):
            self.errors.append(line.text)
