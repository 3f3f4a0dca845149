// A chest's window of prismarine-windows, in which a transfer is a shift-click and a move is a drag.
const registry = require('prismarine-registry')('1.16.5')
const Item = require('prismarine-item')(registry)
const windows = require('prismarine-windows')(registry)

let window
const ranges = () => ({ chest: [0, window.inventoryStart], hero: [window.inventoryStart, window.inventoryEnd] })
const slotOf = ({ container, slot }) => ranges()[container][0] + slot
const click = (slot, mode) => window.acceptClick({ slot, mode, mouseButton: 0, item: window.slots[slot] })

const game = {
  start () {
    window = windows.createWindow(1, 'minecraft:generic_9x3', 'chest')
    return { verbs: ['add', 'move', 'transfer'], data: true }
  },

  // The library leaves adding to the server, so this fills empty slots.
  add ({ container, item, count, data }) {
    const { id, stackSize } = registry.itemsByName[item]
    const nbt = data && { type: 'compound', name: '', value: { label: { type: 'string', value: JSON.stringify(data) } } }
    let left = count
    for (let slot; left > 0 && (slot = window.firstEmptySlotRange(...ranges()[container])) !== null;) {
      window.updateSlot(slot, new Item(id, Math.min(left, stackSize), 0, nbt))
      left -= window.slots[slot].count
    }
    return { ok: left < count, count: count - left }
  },

  move ({ from, to }) {
    if (!window.slots[slotOf(from)]) return { ok: false }
    click(slotOf(from), 0)
    click(slotOf(to), 0)
    if (window.selectedItem) click(slotOf(from), 0)
  },

  transfer ({ from, container }) {
    if (from.container === container) return { skip: true }
    click(slotOf(from), 1)
  }
}

const stackOf = (item) => item && { item: item.name, count: item.count, data: JSON.parse(item.nbt?.value.label?.value ?? 'null') }

require('node:readline').createInterface({ input: process.stdin }).on('line', (line) => {
  const request = JSON.parse(line)
  const reply = { ok: true, ...game[request.verb](request) }
  const containers = Object.entries(ranges()).map(([name, range]) => [name, window.slots.slice(...range).map(stackOf)])
  console.log(JSON.stringify({ ...reply, containers: Object.fromEntries(containers) }))
})
