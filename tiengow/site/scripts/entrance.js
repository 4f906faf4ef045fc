// Finds the top of the site from wherever a host has served this page. Then it opens the book, or says what is missing.

import { pageFiles } from "./page-path.js";

const { front, landmark, pages } = JSON.parse(document.currentScript.dataset.book);
const main = document.querySelector("main");
const MOST_FOLDERS = 12;

// An image is tried, since that works in a folder and in a sandbox too.
const isTop = (folder) =>
  new Promise((resolve) => {
    Object.assign(new Image(), { onload: () => resolve(true), onerror: () => resolve(false), src: folder + landmark });
  });

async function findTop() {
  const steps = location.pathname.replace(/\/([^/]*\.html)?$/, "").split("/");
  for (let count = Math.min(steps.length, MOST_FOLDERS); count > 0; count--) {
    const folder = `${location.protocol}//${location.host}${steps.slice(0, count).join("/")}/`;
    if (await isTop(folder)) return folder;
  }
  return null;
}

async function enter() {
  main.hidden = true;
  const top = await findTop();
  if (top) {
    const asked = location.href.split(/[?#]/)[0].slice(top.length);
    const files = pageFiles(asked);
    // An address that ends in .html has been tried already.
    const page = files[0] === "index.html" ? front : files.find((file) => file !== asked && pages.includes(file));
    if (page) return location.replace(top + page + location.search + location.hash);
    for (const link of document.links) link.href = top + link.getAttribute("href");
    for (const heading of main.querySelectorAll("h1")) heading.hidden = false;
  }
  main.hidden = false;
}

enter();
