// The page in a real browser. ci/test-report writes the pages into the folder PAGES, and runs this.
import assert from 'node:assert/strict';
import {readFileSync, writeFileSync} from 'node:fs';
import {join} from 'node:path';
import test from 'node:test';

import {startBrowser} from './browser.mjs';

const pageNamed = (name) => join(process.env.PAGES, `${name}.html`);
const sample = pageNamed('sample');
const pages = [sample, pageNamed('shipped')];

// These run inside the page.

function openEverything() {
  for (const details of document.querySelectorAll('details')) details.open = true;
}

/// The least contrast of any text with what is behind it, as WCAG 2 defines it, and the page's own luminance.
function measureColours() {
  const canvas = new OffscreenCanvas(1, 1).getContext('2d', {willReadFrequently: true});
  const luminanceOf = (layers) => {
    for (const colour of layers) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) =>
        byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const backdrop = (element) => element ? [...backdrop(element.parentElement), getComputedStyle(element).backgroundColor] : [];
  let least = {contrast: Infinity};
  for (const element of document.body.querySelectorAll('*')) {
    if (![...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim())) continue;
    const style = getComputedStyle(element);
    const pair = [luminanceOf(backdrop(element)), luminanceOf([element instanceof SVGElement ? style.fill : style.color])];
    const contrast = (Math.max(...pair) + 0.05) / (Math.min(...pair) + 0.05);
    if (contrast < least.contrast) least = {contrast, element: element.outerHTML.slice(0, 100)};
  }
  return {...least, page: luminanceOf(backdrop(document.body))};
}

/// The labels of a horizontal axis that run into the one before.
function crowdedLabels() {
  return [...document.querySelectorAll('.plot')].flatMap((plot) => {
    const shown = [...plot.querySelectorAll('text.x')].filter((label) => getComputedStyle(label).display !== 'none');
    return shown.filter((label, i) => i > 0 && label.getBoundingClientRect().left < shown[i - 1].getBoundingClientRect().right)
        .map((label) => label.textContent);
  });
}

/// The box of game/sin's plot, without its markers, and how far down it the label of -200 LSB lies.
function findSinePlot() {
  const card = [...document.querySelectorAll('.card')].find((any) => any.querySelector('.name').textContent === 'game/sin');
  card.open = true;
  for (const marker of card.querySelectorAll('circle, .mark')) marker.remove();
  const {x, y, width, height} = card.querySelector('.plot').getBoundingClientRect();
  const label = [...card.querySelectorAll('text.y')].find((text) => text.textContent === '−200');
  return {box: {x, y: y + scrollY, width, height}, depth: parseFloat(label.getAttribute('y')) / 100};
}

/// The blue pixels in one row of a PNG, each as a share of its width.
async function bluePixels(png, depth) {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0))]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
  canvas.drawImage(image, 0, 0);
  const row = canvas.getImageData(0, Math.round(depth * image.height), image.width, 1).data;
  return [...Array(image.width).keys()].filter((x) => row[4 * x + 2] - row[4 * x] > 60).map((x) => x / image.width);
}

test('the report', {timeout: 600_000}, async (suite) => {
  const browser = await startBrowser();

  await suite.test('opens with its verdict, and asks the network for nothing', async () => {
    for (const [page, verdict] of [[sample, 'Failed'], [pageNamed('shipped'), 'Passed']]) {
      assert.deepEqual(await browser.open(page), []);
      assert.equal(await browser.run(() => document.querySelector('h1').innerText), verdict);
      assert.deepEqual(await browser.run(() => [...document.links].map((link) => link.getAttribute('href')).filter(
          (href) => !document.getElementById(href.slice(1)))), []);
    }
  });

  await suite.test('runs no script, and shows markup in a name as text', async () => {
    await browser.open(sample);
    assert.equal(await browser.run(() => window.ran), undefined);
    assert.equal(await browser.run(() => document.querySelectorAll('script, img').length), 0);
    const text = await browser.run(() => document.body.innerText);
    for (const part of ['<script>window.ran=1</script>', ']]> &amp; {{css}}', 'caf\\xe9', '<b>aarch64</b>'])
      assert.ok(text.includes(part), part);
    assert.ok(!text.includes('\ufffd'));
  });

  await suite.test('would be caught here if names were not escaped', async () => {
    const careless = readFileSync(sample, 'utf8').replaceAll('&lt;', '<').replaceAll('&gt;', '>');
    writeFileSync(pageNamed('careless'), careless);
    assert.notDeepEqual(await browser.open(pageNamed('careless')), []);
    assert.equal(await browser.run(() => window.ran), 1);
  });

  await suite.test('does not overflow sideways, nor crowd an axis', async () => {
    for (const page of pages) {
      for (const width of [340, 760, 1100]) {
        await browser.open(page, {width});
        await browser.run(openEverything);
        assert.equal(await browser.run(() => document.documentElement.scrollWidth - document.documentElement.clientWidth), 0);
        assert.deepEqual(await browser.run(crowdedLabels), [], `at a width of ${width}`);
      }
    }
  });

  await suite.test('follows the colour scheme, prints light, and keeps text legible', async () => {
    for (const [scheme, media] of [['light', 'screen'], ['dark', 'screen'], ['dark', 'print']]) {
      await browser.open(sample, {scheme, media});
      await browser.run(openEverything);
      const {page, contrast, element} = await browser.run(measureColours);
      assert.ok(scheme === 'dark' && media === 'screen' ? page < 0.05 : page > 0.8, `${scheme} ${media}: ${page}`);
      assert.ok(contrast >= 4.5, `${scheme} ${media}: ${contrast} in ${element}`);
    }
  });

  await suite.test('prints the functions that are folded on screen', async () => {
    await browser.open(pageNamed('shipped'), {media: 'print'});
    assert.ok(await browser.run(() => document.querySelector('.card:not([open]) .laws').checkVisibility()));
  });

  await suite.test('shows one wrong result among 2^32, at its place', async () => {
    const place = (1234567890 + 2 ** 31) / 2 ** 32;
    for (const [width, scheme] of [[1200, 'light'], [340, 'dark']]) {
      await browser.open(sample, {width, scheme});
      assert.ok(await browser.run(() => document.body.textContent.includes('Error against input all 4,294,967,296 inputs')));
      const {box, depth} = await browser.run(findSinePlot);
      const blue = await browser.run(bluePixels, await browser.screenshot(box), depth);
      assert.ok(blue.length > 0, `no spike at a width of ${width}`);
      // One column of 256, and two pixels for its outline.
      for (const share of blue) assert.ok(Math.abs(share - place) <= 1 / 256 + 2 / box.width, `${share} is not ${place}`);
    }
  });

  await browser.stop();
});
