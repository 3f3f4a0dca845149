// An adapter for `satchel verify`. It reads a request from each line, and prints a reply to each.

// REPLACE this tiny inventory with calls of your game's own code. Add a method for each verb that the game has.
const game = {
  start({ items, containers }) {
    this.items = items;
    this.containers = {};
    for (const [name, slots] of Object.entries(containers)) this.containers[name] = Array(slots).fill(null);
    return { ok: true, verbs: ["add", "move"] };
  },

  add({ container, item, count }) {
    const slots = this.containers[container];
    if (!slots.includes(null)) return { ok: false, count: 0 };
    const taken = Math.min(count, this.items[item].maxStack);
    slots[slots.indexOf(null)] = { item, count: taken };
    return { ok: true, count: taken };
  },

  move({ from, to }) {
    const [source, target] = [this.containers[from.container], this.containers[to.container]];
    [source[from.slot], target[to.slot]] = [target[to.slot], source[from.slot]];
    return { ok: true };
  },

  // Every reply lists each container's slots. Add `equipment` and `coins` if the game has them.
  state() {
    return { containers: this.containers };
  },
};

// KEEP the rest as it is.
import("node:readline").then(async (readline) => {
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    try {
      console.log(JSON.stringify({ ...(await game[request.verb](request)), ...game.state() }));
    } catch (error) {
      console.log(JSON.stringify({ error: error.stack ?? String(error) }));
    }
  }
});
