// The mix on prismarine-windows, by its leanest calls. Prints its steps a second, as JSON.
const registry = require('prismarine-registry')('1.16.5')
const Item = require('prismarine-item')(registry)
const windows = require('prismarine-windows')(registry)

const stacks = 17
const types = ['stone', 'dirt', 'sand', 'coal', 'stick', 'torch'].map((name) => registry.itemsByName[name].id)

/**
 * @param {(bag: object) => void} afterStep
 * @returns {number} the best of five half-second runs
 */
function stepsPerSecond (afterStep) {
  const bag = windows.createWindow(0, 'minecraft:inventory', 'bag')
  const first = bag.inventoryStart
  const spare = first + 35
  const slots = Array.from({ length: stacks }, (_, index) => index)
  slots.forEach((index) => bag.updateSlot(first + index, new Item(types[index % types.length], 16)))

  /** @param {number} index */
  function playRound (index) {
    const slot = first + slots[index]
    slots[index] = (slots[index] + stacks + 1) % (2 * stacks + 2)
    const stack = bag.slots[slot]
    bag.splitSlot(stack)
    bag.swapSelectedItem(spare, null)
    afterStep(bag)
    bag.fillSlotWithItem(stack, bag.slots[spare])
    afterStep(bag)
    bag.updateSlot(first + slots[index], stack)
    bag.updateSlot(slot, null)
    afterStep(bag)
    if (bag.count(stack.type) < 32) throw new Error('copies were lost')
    afterStep(bag)
  }

  let best = 0
  for (let run = 0; run < 5; run++) {
    const start = performance.now()
    let steps = 0
    for (; performance.now() - start < 500; steps += 4 * 60 * stacks) {
      for (let round = 0; round < 60 * stacks; round++) playRound(round % stacks)
    }
    best = Math.max(best, (1000 * steps) / (performance.now() - start))
  }
  return best
}

let printed = 0
const mix = stepsPerSecond(() => {})
const mixWithLines = stepsPerSecond((bag) => {
  printed += bag.items().map((item) => `carrying ${item.displayName} ×${item.count}`).join('\n').length
})
console.log(JSON.stringify({ mix, mixWithLines, printed }))
