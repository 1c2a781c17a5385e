// Headless Chromium, driven through its DevTools pipe.
import {spawn} from 'node:child_process';
import {EventEmitter, once} from 'node:events';
import {pathToFileURL} from 'node:url';

const PATIENCE_MS = 60000;
const KEY_CODES = {
  Tab: 9,
  Enter: 13,
  Escape: 27,
  ' ': 32,
  ArrowLeft: 37,
  ArrowUp: 38,
  ArrowRight: 39,
  ArrowDown: 40
};

export class Browser extends EventEmitter {
  /** `profile` is a folder for it to fill. */
  constructor(profile) {
    super();
    const options = [
      '--headless',
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-sync',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-extensions',
      '--disable-crash-reporter',
      '--remote-debugging-pipe',
      `--user-data-dir=${profile}`,
    ];
    if (process.getuid() === 0) options.push('--no-sandbox');
    this.child = spawn(
        'chromium', [...options, '--no-startup-window'],
        {stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe']});
    // Chromium logs even when all is well, so its words are shown only if it stops.
    let log = '';
    this.child.stderr.setEncoding('utf8').on('data', text => log += text);
    for (const pipe of this.child.stdio.slice(3)) {
      pipe.on('error', error => {
        throw new Error(`Chromium stopped (${error.message}):\n${log}`);
      });
    }
    this.sent = 0;
    let unread = '';
    this.child.stdio[4].setEncoding('utf8').on('data', text => {
      const messages = (unread + text).split('\0');
      unread = messages.pop();
      for (const message of messages.map(each => JSON.parse(each))) {
        this.emit(`${message.id || message.sessionId}`, message);
      }
    });
  }

  async send(method, params = {}, sessionId = undefined) {
    const id = ++this.sent;
    this.child.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
    const [{result, error}] = await once(this, `${id}`);
    if (error) throw new Error(`${method}: ${error.message}`);
    return result;
  }

  async attach(targetId) {
    const {sessionId} = await this.send('Target.attachToTarget', {targetId, flatten: true});
    return new Tab(this, sessionId);
  }

  async newTab() {
    const {targetId} = await this.send('Target.createTarget', {url: 'about:blank'});
    const tab = await this.attach(targetId);
    for (const domain of ['Page', 'Runtime', 'Network', 'Log']) await tab.send(`${domain}.enable`);
    await tab.send('Emulation.setFocusEmulationEnabled', {enabled: true});
    await tab.send('Page.addScriptToEvaluateOnNewDocument', {source: `(${countMessages})()`});
    await tab.resize(1400, 900);
    return tab;
  }

  async close() {
    this.child.stdio[3].end();
    await once(this.child, 'exit');
  }
}

/** Runs in each document, so that a test can tell when the page has done all that it was asked. */
function countMessages() {
  const counts = window.counts = {asked: 0, answered: 0};
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function(message) {
    if (counts.asked++ === 0) this.addEventListener('message', () => ++counts.answered);
    post.call(this, message);
  };
}

class Tab extends EventEmitter {
  constructor(browser, session) {
    super();
    this.browser = browser;
    this.send = (method, params) => browser.send(method, params, session);
    /** Errors, refusals by the page's own policy, and requests for anything outside the file. */
    this.faults = [];
    browser.on(session, ({method, params}) => {
      this.emit(method, params);
      if (method === 'Runtime.exceptionThrown')
        this.faults.push(params.exceptionDetails.exception.description);
      if (method === 'Log.entryAdded' && params.entry.level === 'error')
        this.faults.push(params.entry.text);
      if (method === 'Network.requestWillBeSent' && params.type !== 'Document' &&
          !/^(data|blob):/.test(params.request.url)) {
        this.faults.push(params.request.url);
      }
    });
  }

  resize(width, height, phone = false) {
    return Promise.all([
      this.send(
          'Emulation.setDeviceMetricsOverride',
          {width, height, deviceScaleFactor: phone ? 2 : 1, mobile: phone}),
      this.send('Emulation.setTouchEmulationEnabled', {enabled: phone}),
    ]);
  }

  prefer(features) {
    return this.send('Emulation.setEmulatedMedia', {
      features: Object.entries(features).map(([name, value]) => ({name: `prefers-${name}`, value})),
    });
  }

  /** Loads it afresh, even if it is the page on show. */
  async load(file, fragment = '') {
    const loaded = once(this, 'Page.loadEventFired');
    await this.send(
        'Page.navigate',
        {url: `${pathToFileURL(file)}?${Math.random()}${fragment && '#'}${fragment}`});
    await loaded;
  }

  /** The sandboxed frame in this tab, which has a process of its own. */
  async frame() {
    const {targetInfos} = await this.browser.send('Target.getTargets');
    return this.browser.attach(targetInfos.find(({type}) => type === 'iframe').targetId);
  }

  /** Runs a function in the page. */
  async run(code, ...values) {
    const {result, exceptionDetails} = await this.send('Runtime.evaluate', {
      expression: `(${code})(...${JSON.stringify(values)})`,
      awaitPromise: true,
      returnByValue: true,
    });
    if (exceptionDetails) throw new Error(result.description);
    return result.value;
  }

  async until(condition, ...values) {
    for (const start = Date.now(); Date.now() < start + PATIENCE_MS;) {
      if (await this.run(condition, ...values)) return;
      await new Promise(resolve => setTimeout(resolve, 15));
    }
    throw new Error(`never true: ${condition}; the page says "${await this.text('#message')}"`);
  }

  /** Waits until a paused page has its exact picture up. */
  settled() {
    return this.until(
        () => window.counts.asked === window.counts.answered &&
            document.querySelector('#screen[aria-busy=false]') && true);
  }

  async open(file, fragment) {
    await this.load(file, fragment);
    await this.settled();
  }

  async visit(fragment) {
    await this.run(
        hash => new Promise(resolve => {
          addEventListener('hashchange', () => resolve(), {once: true});
          location.hash = hash;
        }),
        fragment);
    await this.settled();
  }

  text(selector) { return this.run(found => document.querySelector(found).textContent, selector); }

  value(selector) { return this.run(found => document.querySelector(found).value, selector); }

  visible(selector) {
    return this.run(found => document.querySelector(found).checkVisibility(), selector);
  }

  /** Red, green and blue of each pixel of a canvas. */
  async pixels(selector = 'canvas') {
    const base64 = await this.run(found => {
      const canvas = document.querySelector(found);
      const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      let text = '';
      for (let at = 0; at < data.length; at += 4)
        text += String.fromCharCode(data[at], data[at + 1], data[at + 2]);
      return btoa(text);
    }, selector);
    return Buffer.from(base64, 'base64');
  }

  /** A point of an element, by shares of its width and height, once it is in view. */
  point(selector, across = 0.5, down = 0.5) {
    return this.run((found, x, y) => {
      const element = document.querySelector(found);
      element.scrollIntoView({block: 'nearest'});
      const box = element.getBoundingClientRect();
      return {x: box.left + x * box.width, y: box.top + y * box.height};
    }, selector, across, down);
  }

  hover(point) { return this.send('Input.dispatchMouseEvent', {type: 'mouseMoved', ...point}); }

  async drag(from, to) {
    const mouse = (type, point) => this.send(
        'Input.dispatchMouseEvent', {type, ...point, button: 'left', buttons: 1, clickCount: 1});
    await mouse('mousePressed', from);
    if (to !== from) await mouse('mouseMoved', to);
    await mouse('mouseReleased', to);
  }

  async click(...where) {
    const point = await this.point(...where);
    await this.drag(point, point);
  }

  async swipe(from, to) {
    const touch = (type, ...touchPoints) =>
        this.send('Input.dispatchTouchEvent', {type, touchPoints});
    await touch('touchStart', from);
    await touch('touchMove', {x: (from.x + to.x) / 2, y: from.y});
    await touch('touchMove', to);
    await touch('touchEnd');
  }

  async press(...keys) {
    for (const key of keys) {
      const event = {key, windowsVirtualKeyCode: KEY_CODES[key]};
      const text = key === 'Enter' ? '\r' : key.length === 1 ? key : undefined;
      await this.send('Input.dispatchKeyEvent', {type: 'keyDown', ...event, text});
      await this.send('Input.dispatchKeyEvent', {type: 'keyUp', ...event});
    }
  }

  focus(selector) { return this.run(found => document.querySelector(found).focus(), selector); }
}
