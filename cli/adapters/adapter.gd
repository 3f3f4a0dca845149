# An adapter for `satchel verify --tcp`. It reads a request from each line, and sends a reply to each.
# It is written for Godot 3. The comments give the lines for Godot 4, which are untested.
extends SceneTree

# REPLACE this tiny inventory with calls of your game's own code. Add a function for each verb that the game has.
# Load your scripts in on_start, with load("res://..."). A class_name fails here if its script uses an autoload.
var items := {}
var containers := {}

func on_start(request: Dictionary) -> Dictionary:
	items = request["items"]
	containers = {}
	for name in request["containers"]:
		containers[name] = []
		containers[name].resize(int(request["containers"][name]))
	return {"ok": true, "verbs": ["add", "move"]}

func on_add(request: Dictionary) -> Dictionary:
	var slots: Array = containers[request["container"]]
	if not slots.has(null):
		return {"ok": false, "count": 0}
	var count := int(min(request["count"], items[request["item"]]["maxStack"]))
	slots[slots.find(null)] = {"item": request["item"], "count": count}
	return {"ok": true, "count": count}

func on_move(request: Dictionary) -> Dictionary:
	var source: Array = containers[request["from"]["container"]]
	var target: Array = containers[request["to"]["container"]]
	var moved = source[int(request["from"]["slot"])]
	source[int(request["from"]["slot"])] = target[int(request["to"]["slot"])]
	target[int(request["to"]["slot"])] = moved
	return {"ok": true}

# Every reply lists each container's slots. Add "equipment" and "coins" if the game has them.
func with_state(reply: Dictionary) -> Dictionary:
	reply["containers"] = containers
	return reply

# KEEP the rest as it is. It runs in the first frame, when the project's autoloads are ready.
func _idle(_delta: float) -> bool: # Godot 4: func _process(_delta: float) -> bool:
	if OS.get_environment("SATCHEL_PORT") == "":
		printerr("run this adapter with `satchel verify --tcp`")
		return true
	var peer := StreamPeerTCP.new()
	peer.connect_to_host("127.0.0.1", int(OS.get_environment("SATCHEL_PORT")))
	while peer.get_status() == StreamPeerTCP.STATUS_CONNECTING:
		OS.delay_msec(1) # Godot 4: peer.poll()
	peer.set_no_delay(true)
	var line := PoolByteArray() # Godot 4: PackedByteArray()
	var received := peer.get_data(1)
	while received[0] == OK:
		line.append_array(received[1])
		if received[1][0] == 10:
			var request: Dictionary = parse_json(line.get_string_from_utf8()) # Godot 4: JSON.parse_string
			var reply = call("on_" + request["verb"], request)
			reply = with_state(reply) if reply else {"error": "a script failed"}
			peer.put_data((to_json(reply) + "\n").to_utf8()) # Godot 4: JSON.stringify, to_utf8_buffer
			line.resize(0)
		received = peer.get_data(1)
	return true
