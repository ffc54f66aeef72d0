// One running diagram. It lives from the moment its element has a scenario until `free`.

import { Chrome } from "./chrome.js";
import { Player, say } from "./hopscope.js";
import { Mistake } from "./settings.js";

/** @import { Settings } from "./settings.js" */

const REST_BEFORE_LOOP_MS = 2500;

export class Diagram {
  simulation;
  /** @type {Player} */
  #player;
  /** @type {Chrome} */
  #chrome;
  #settings;
  #language;
  /** What Reset goes back to. */
  #source = "";
  /** @type {string[]} */
  #targets = [];
  #still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #isUpdateDue = false;
  #isFreed = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #loopTimer;
  #observer = new IntersectionObserver((entries) => this.#player.setVisible(entries[entries.length - 1].isIntersecting));

  /**
   * @param {ShadowRoot} root
   * @param {Settings} settings
   * @param {string} language
   */
  constructor(root, settings, language) {
    this.#settings = settings;
    this.#language = language;
    this.#chrome = new Chrome((id) => say(this.#language, id), {
      play: () => this.#playOrPause(),
      step: () => this.simulation.step(),
      back: () => this.simulation.stepBack(),
      reset: () => this.#restart(),
      act: (action) => this.#act(action),
      link: () => this.#link(),
    });
    this.#player = new Player(this.#chrome.stage, language, settings.playground, () => this.#changed());
    this.simulation = this.#player.simulation();
    this.#player.setVisible(false);
    root.append(this.frame);
    this.#observer.observe(this.frame);
  }

  get frame() {
    return this.#chrome.frame;
  }

  /**
   * Bad input throws, and leaves the diagram as it was.
   * @param {string | object} source
   */
  load(source) {
    this.simulation.load(source);
    this.#source = typeof source === "string" ? source : JSON.stringify(source);
    const scenario = /** @type {Record<string, {name: string}[] | undefined>} */ (this.simulation.scenario());
    this.#targets = ["consumer", "service"].flatMap((kind) =>
      (scenario[`${kind}s`] ?? []).map(({ name }) => `${kind}:${name}`),
    );
    this.arrange(this.#settings, this.#language);
  }

  /**
   * Takes up the first scenario, as the attributes say.
   * @param {string} text
   */
  begin(text) {
    this.load(text);
    this.#seekStart();
    if (this.#settings.autoplay && !this.#still) this.simulation.play();
    this.#update();
  }

  /**
   * @param {Settings} settings
   * @param {string} language
   */
  arrange(settings, language) {
    this.#settings = settings;
    this.#language = this.frame.lang = language;
    this.#chrome.arrange(settings, this.#targets);
    this.#player.setLanguage(language);
    this.#player.setPace(settings.mode, settings.speed, this.#still);
  }

  free() {
    this.#isFreed = true;
    clearTimeout(this.#loopTimer);
    this.#observer.disconnect();
    this.simulation.free();
    this.#player.free();
    this.frame.remove();
  }

  #seekStart() {
    const { start } = this.#settings;
    try {
      if (start !== null) this.simulation.seek(start);
    } catch {
      throw new Mistake("embed-bad-attribute", `start="${start}" (1500ms, 5s, 2m)`);
    }
  }

  #restart() {
    this.load(this.#source);
    this.#seekStart();
  }

  #playOrPause() {
    const { playing, finished } = this.#player.standing();
    if (finished) this.#restart();
    // A diagram may start at its run's end, as a shared link often does.
    if (finished && this.#player.standing().finished) this.simulation.seek(0);
    if (playing && !finished) this.simulation.pause();
    else this.simulation.play();
  }

  /** @param {{do: string}} action */
  #act(action) {
    const { playing } = this.#player.standing();
    this.simulation.act(action);
    if (playing) this.simulation.play();
    else this.simulation.step();
  }

  /** @returns {string} */
  #link() {
    try {
      return this.simulation.link();
    } catch {
      // The scenario is too large for a link.
      return this.#settings.playground;
    }
  }

  /** The player calls this from within its own methods, often several times for one change. */
  #changed() {
    if (this.#isUpdateDue) return;
    this.#isUpdateDue = true;
    queueMicrotask(() => this.#isFreed || this.#update());
  }

  #update() {
    this.#isUpdateDue = false;
    const standing = this.#player.standing();
    this.#chrome.show(standing);
    clearTimeout(this.#loopTimer);
    if (this.#settings.loop && standing.playing && standing.finished && standing.started) {
      this.#loopTimer = setTimeout(() => this.#playOrPause(), REST_BEFORE_LOOP_MS);
    }
  }
}
