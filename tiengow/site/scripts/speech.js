// Names in Cantonese, by the device's own voice. A voice on a server would be a request that leaves the book.

const CANTONESE = /^(yue|zh[-_](\w+[-_])?(HK|MO|yue))($|[-_])/i;

const cantoneseVoice = () =>
  window.speechSynthesis?.getVoices().find((voice) => voice.localService && CANTONESE.test(voice.lang));

const markVoice = () => document.documentElement.toggleAttribute("data-tg-voice", Boolean(cantoneseVoice()));

/** Mark the page while there is such a voice, so that the stylesheet shows the buttons. Voices may arrive late. */
export function watchVoices() {
  window.speechSynthesis?.addEventListener?.("voiceschanged", markVoice);
  markVoice();
}

export function speak(text) {
  const voice = cantoneseVoice();
  if (!voice) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.85 }));
}
