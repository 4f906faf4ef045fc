// The reader's choice of names and badges. It is put on <html>, where the stylesheet acts on it.

// The first value is the default.
export const SETTINGS = { names: ["english", "traditional", "simplified"], badges: ["off", "on"] };

export function applySetting(name, value) {
  const chosen = SETTINGS[name].includes(value) ? value : SETTINGS[name][0];
  document.documentElement.setAttribute(`data-tg-${name}`, chosen);
  return chosen;
}
