// An adapter for `satchel verify`. It reads a request from each line, and prints a reply to each.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;

// REPLACE this tiny inventory with calls of your game's own code. Add a method for each verb that the game has.
public class Game {
    Dictionary<string, Item> items;
    Dictionary<string, Stack[]> containers;

    public Reply start(Request request) {
        items = request.items;
        containers = request.containers.ToDictionary(each => each.Key, each => new Stack[each.Value]);
        return new Reply { ok = true, verbs = new[] { "add", "move" } };
    }

    public Reply add(Request request) {
        Stack[] slots = containers[request.container];
        int free = Array.IndexOf(slots, null);
        if (free < 0) return new Reply { ok = false };
        slots[free] = new Stack { item = request.item, count = Math.Min(request.count, items[request.item].maxStack) };
        return new Reply { ok = true, count = slots[free].count };
    }

    public Reply move(Request request) {
        Stack[] source = containers[request.from.container], target = containers[request.to.container];
        Stack moved = source[request.from.slot];
        source[request.from.slot] = target[request.to.slot];
        target[request.to.slot] = moved;
        return new Reply { ok = true };
    }

    // Every reply lists each container's slots. Set `equipment` and `coins` too if the game has them.
    public void AddState(Reply reply) { reply.containers = containers; }
}

// KEEP the rest as it is.
public class Item { public int maxStack; }
public class Place { public string container; public int slot; }
public class Stack { public string item; public int count; public Dictionary<string, object> data; }
public class Request { public string verb, container, item, slot, recipe; public int count; public long coins; public Place from, to;
    public Dictionary<string, Item> items; public Dictionary<string, int> containers; public Dictionary<string, object> data; }
public class Reply { public bool ok, skip, data; public int count; public long? coins; public string error; public string[] verbs;
    public Dictionary<string, Stack[]> containers; public Dictionary<string, Stack> equipment; }

public static class Adapter {
    public static void Main() {
        var settings = new DataContractJsonSerializerSettings { UseSimpleDictionaryFormat = true };
        var reader = new DataContractJsonSerializer(typeof(Request), settings);
        var writer = new DataContractJsonSerializer(typeof(Reply), settings);
        var input = new StreamReader(Console.OpenStandardInput(), Encoding.UTF8);
        var output = Console.OpenStandardOutput();
        var game = new Game();
        for (string line; (line = input.ReadLine()) != null; output.WriteByte((byte)'\n')) {
            var request = (Request)reader.ReadObject(new MemoryStream(Encoding.UTF8.GetBytes(line)));
            Reply reply;
            try {
                reply = (Reply)typeof(Game).GetMethod(request.verb).Invoke(game, new object[] { request });
                game.AddState(reply);
            } catch (Exception error) { reply = new Reply { error = error.GetBaseException().ToString() }; }
            writer.WriteObject(output, reply);
        }
    }
}
