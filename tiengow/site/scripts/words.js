// What the scripts say, in the page's language. `unstarted.js` uses it, so it is written for any browser.

export var translations = JSON.parse((document.getElementById("tg-words") || {}).textContent || "{}");

export function gettext(template, fields) {
  return (translations[template] || template).replace(/\{(\w+)\}/g, function (_, name) {
    return fields[name];
  });
}
