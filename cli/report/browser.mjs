// Drives a headless Chromium through the DevTools protocol, on a pipe.
import {spawn} from 'node:child_process';
import {EventEmitter, once} from 'node:events';
import {mkdtempSync, rmSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {pathToFileURL} from 'node:url';

export async function startBrowser() {
  const profile = mkdtempSync(join(tmpdir(), 'samebits-browser-'));
  const flags = [
    '--headless', '--remote-debugging-pipe', `--user-data-dir=${profile}`, '--disable-gpu', '--no-first-run',
    '--hide-scrollbars', '--disable-background-networking', '--disable-component-update', '--disable-sync',
    '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND', ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ];
  const chromium = spawn(process.env.CHROMIUM ?? 'chromium', flags, {stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe']});
  const messages = new EventEmitter();
  let unread = '';
  chromium.stdio[4].setEncoding('utf8').on('data', (text) => {
    const parts = (unread + text).split('\0');
    unread = parts.pop();
    for (const message of parts.map((part) => JSON.parse(part))) messages.emit(message.method ?? message.id, message);
  });

  let lastId = 0;
  let sessionId;
  async function send(method, params = {}) {
    chromium.stdio[3].write(JSON.stringify({id: ++lastId, method, params, sessionId}) + '\0');
    const [reply] = await once(messages, lastId);
    if (reply.error) throw new Error(`${method}: ${reply.error.message}`);
    return reply.result;
  }
  const {targetId} = await send('Target.createTarget', {url: 'about:blank'});
  ({sessionId} = await send('Target.attachToTarget', {targetId, flatten: true}));
  await send('Page.enable');
  await send('Network.enable');
  // Without the page's own policy, so that the tests see what its markup would do.
  await send('Page.setBypassCSP', {enabled: true});
  let requests = [];
  messages.on('Network.requestWillBeSent', ({params}) => requests.push(params.request.url));

  return {
    send,

    /// Returns the addresses that were asked for, besides the file's own.
    async open(file, {width = 1200, scheme = 'light', media = 'screen', scale = 1} = {}) {
      await send('Emulation.setDeviceMetricsOverride', {width, height: 900, deviceScaleFactor: scale, mobile: false});
      await send('Emulation.setEmulatedMedia', {media, features: [{name: 'prefers-color-scheme', value: scheme}]});
      requests = [];
      const url = pathToFileURL(file).href;
      await Promise.all([once(messages, 'Page.loadEventFired'), send('Page.navigate', {url})]);
      return requests.filter((other) => other !== url && !other.startsWith('data:'));
    },

    /// Calls `action` inside the page.
    async run(action, ...values) {
      const expression = `(${action})(...${JSON.stringify(values)})`;
      const {result, exceptionDetails} = await send('Runtime.evaluate', {expression, returnByValue: true, awaitPromise: true});
      if (exceptionDetails) throw new Error(exceptionDetails.exception.description);
      return result.value;
    },

    /// A PNG, in base64, of a box in the page's coordinates.
    async screenshot(box) {
      return (await send('Page.captureScreenshot', {clip: {...box, scale: 1}, captureBeyondViewport: true})).data;
    },

    async stop() {
      sessionId = undefined;
      await Promise.all([once(chromium, 'exit'), send('Browser.close')]);
      rmSync(profile, {recursive: true, force: true, maxRetries: 5});
    },
  };
}
