-- An adapter for `satchel verify`. It reads a request from each line, and prints a reply to each.
local json = require("dkjson") -- On Debian, this is the package lua-dkjson.

-- REPLACE this tiny inventory with calls of your game's own code. Add a function for each verb that the game has.
-- The protocol counts slots from 0. A list cannot hold nil, so `false` is an empty slot.
local game, items, containers = {}, {}, {}

function game.start(request)
  items, containers = request.items, {}
  for name, slots in pairs(request.containers) do
    containers[name] = {}
    for slot = 1, slots do containers[name][slot] = false end
  end
  return {ok = true, verbs = {"add", "move"}}
end

function game.add(request)
  local slots = containers[request.container]
  for slot, stack in ipairs(slots) do
    if not stack then
      slots[slot] = {item = request.item, count = math.min(request.count, items[request.item].maxStack)}
      return {ok = true, count = slots[slot].count}
    end
  end
  return {ok = false, count = 0}
end

function game.move(request)
  local source, from = containers[request.from.container], request.from.slot + 1
  local target, to = containers[request.to.container], request.to.slot + 1
  source[from], target[to] = target[to], source[from]
  return {ok = true}
end

-- Every reply lists each container's slots. Add `equipment` and `coins` if the game has them.
local function withState(reply)
  reply.containers = containers
  return reply
end

-- KEEP the rest as it is.
for line in io.lines() do
  local request = json.decode(line)
  local isDone, reply = pcall(function() return withState(game[request.verb](request)) end)
  io.write(json.encode(isDone and reply or {error = tostring(reply)}), "\n")
  io.flush()
end
