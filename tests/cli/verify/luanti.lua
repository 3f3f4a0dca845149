-- A Luanti mod that puts the engine's own inventories behind the protocol. It plays while the mods load, and so
-- before the server opens its port.
local inventory = minetest.create_detached_inventory("verified", {})
local game = {}

local function stackOf(item, count, data)
  local stack = ItemStack({name = "toy:" .. item, count = math.min(count, 65535)})
  for key, value in pairs(data or {}) do stack:get_meta():set_string(key, value) end
  return stack
end

function game.start(request)
  for item, fields in pairs(request.items) do
    minetest.register_craftitem(":toy:" .. item, {stack_max = fields.maxStack})
  end
  for name, slots in pairs(request.containers) do
    inventory:set_size(name, slots)
    inventory:set_list(name, {})
  end
  return {ok = true, verbs = {"add", "remove", "transfer"}, data = true}
end

function game.add(request)
  local stack = stackOf(request.item, request.count, request.data)
  local taken = stack:get_count() - inventory:add_item(request.container, stack):get_count()
  return {ok = taken > 0, count = taken}
end

function game.remove(request)
  local taken = inventory:remove_item(request.container, stackOf(request.item, request.count)):get_count()
  return {ok = taken > 0, count = taken}
end

function game.transfer(request)
  local from, slot = request.from.container, request.from.slot + 1
  if from == request.container then return {ok = false} end
  inventory:set_stack(from, slot, inventory:add_item(request.container, inventory:get_stack(from, slot)))
  return {ok = true}
end

for line in io.lines() do
  local request = minetest.parse_json(line)
  local reply = game[request.verb](request)
  reply.containers = {}
  for name, list in pairs(inventory:get_lists()) do
    reply.containers[name] = {}
    for slot, stack in ipairs(list) do
      reply.containers[name][slot] = not stack:is_empty() and
        {item = stack:get_name():sub(5), count = stack:get_count(), data = stack:get_meta():to_table().fields}
    end
  end
  io.write(minetest.write_json(reply), "\n")
  io.flush()
end
error("the requests have ended")
