#include "view/dump_text.hpp"

#include "base/formatted.hpp"

#include "base/numbers.hpp"
#include "rules/entity_building.hpp"
#include "serialization/json.hpp"

namespace satchel::core {
namespace {

std::string plain(const Value& value) {
    return value.isText() ? value.text() : toJson(value);
}

std::string joined(const Value& list, std::string_view separator) {
    Words words;
    std::transform(list.elements().begin(), list.elements().end(), std::back_inserter(words), plain);
    return joinWith(words, separator);
}

std::string statText(const Value& stat) {
    Words parts = {"base " + plain(stat["base"])};
    for (const Value& applied : stat["modifiers"].elements()) {
        const Modifier modifier{applied["flat"].number(), applied["percent"].number(),
                                applied["more"].number()};
        const std::string timeLeft =
            applied["seconds"].isNull() ? "" : " for " + plain(applied["seconds"]) + "s";
        parts.push_back(formatted("{} {}{}", applied["source"].text(), modifierText(modifier), timeLeft));
    }
    const bool isBare = parts.size() == 1 && stat["base"] == stat["value"];
    return plain(stat["value"]) + (isBare ? "" : " (" + joinWith(parts, "; ") + ")");
}

class DumpPrinter {
public:
    DumpPrinter(std::string& out, const World& world) : out_(out), world_(world) {}

    void entity(const std::string& id, const Value& keys) {
        line(0, id);
        entity_ = world_.findEntity(id);
        for (const Member& member : keys.members()) {
            if (!printedAsBlock(member.key, member.value)) {
                line(1, inOneLine(member.key, member.value));
            }
        }
    }

private:
    void line(std::size_t depth, std::string_view text) {
        out_.append(depth * 2, ' ').append(text).push_back('\n');
    }

    /// Each field as ` key=JSON`.
    static std::string fieldsText(const Value& record,
                                  std::initializer_list<std::string_view> shownAlready = {}) {
        std::string text;
        for (const Member& field : record.members()) {
            const bool isSimple = isId(foldCase(field.key));
            if (!contains(shownAlready, field.key)) {
                text += formatted(" {}={}", isSimple ? field.key : inQuotes(field.key), toJson(field.value));
            }
        }
        return text;
    }

    static std::string inOneLine(const std::string& key, const Value& value) {
        if (key == "health") {
            return formatted("health {}/{}", plain(value["current"]), plain(value["maximum"])) +
                   fieldsText(value, {"current", "maximum"});
        }
        if (key == "wallet") {
            return "coins " + plain(value["coins"]) + fieldsText(value, {"coins"});
        }
        if (key == "lock" || key == "container") {
            return key +
                   (value["open"].isTrue() ? " open"
                    : key == "lock"        ? " locked"
                                           : " closed") +
                   fieldsText(value, {"open"});
        }
        if (key == "loot" || key == "data") {
            return key + ' ' + (key == "loot" ? stackText(value) : toJson(value));
        }
        if (!value.isMap()) {
            return key + ' ' +
                   (value.isList() ? joined(value, key == "position" ? " " : ", ") : plain(value));
        }
        return key + fieldsText(value);
    }

    template <class Describe>
    void block(const std::string& title, const Value& entries, Describe describe) {
        const auto& members = entries.members();
        const bool isBare = std::all_of(members.begin(), members.end(),
                                        [](const Member& entry) { return entry.value.isNull(); });
        line(1, isBare ? title + " empty" : title);
        for (const Member& entry : members) {
            if (!entry.value.isNull()) {
                line(2, entry.key + describe(entry.value));
            }
        }
    }

    bool printedAsBlock(const std::string& key, const Value& value) {
        if (key == "stats") {
            block(key, value, [](const Value& stat) { return ' ' + statText(stat); });
        } else if (key == "cooldowns") {
            block(key, value, [](const Value& seconds) { return ' ' + plain(seconds) + 's'; });
        } else if (key == equipmentName) {
            block(key, value, [](const Value& stack) { return ": " + stackText(stack); });
        } else if (key == "attachments") {
            block(key, value, [](const Value& item) { return ": " + item.text(); });
        } else if (key == inventoryName) {
            container(key, key, value);
        } else if (key == "sections") {
            for (const Member& section : value.members()) {
                container("section " + section.key, section.key, section.value);
            }
        } else {
            return false;
        }
        return true;
    }

    void container(const std::string& title, const std::string& name, const Value& dump) {
        const Container& shown = world_[findContainer(world_, entity_, name)];
        std::string head =
            shown.isGrid() ? formatted("{} grid {}×{}", title, plain(dump["columns"]), plain(dump["rows"]))
                           : formatted("{} {}/{}", title, shown.stackCount(), shown.size());
        if (!dump["weight"].isNull()) {
            head += " weight " + plain(dump["weight"]);
        }
        if (const Value* active = dump.find("active")) {
            head += " active " + (active->isNull() ? "none" : plain(*active));
        }
        line(1, head);
        const Value::List& slots = dump["slots"].elements();
        for (std::size_t index = 0; index < slots.size(); ++index) {
            if (!slots[index].isNull()) {
                line(2, formatted("{}: {}", index, stackText(slots[index])));
            }
        }
        for (const Value& stack : dump["stacks"].elements()) {
            line(2, stack["id"].text() + ": " + stackText(stack));
        }
        if (shown.isGrid()) {
            picture(shown.grid());
        }
    }

    /// Each cell shows the number of the stack that covers it.
    void picture(const Grid& grid) {
        std::size_t width = 1;
        for (const int slot : grid.oldestFirst()) {
            width = std::max(width, std::to_string(grid.footprintAt(slot).id).size());
        }
        for (int y = 0; y < grid.size().rows; ++y) {
            std::string row = "|";
            for (int x = 0; x < grid.size().columns; ++x) {
                const auto slot = grid.slotCovering({x, y});
                row += formatted(" {:>{}}", slot ? std::to_string(grid.footprintAt(*slot).id) : ".", width);
            }
            line(2, row + " |");
        }
    }

    std::string& out_;
    const World& world_;
    EntityId entity_;
};

}  // namespace

std::string stackText(const Value& stack) {
    if (stack.isNull()) {
        return "empty";
    }
    std::string text = stack["item"].text() + " ×" + plain(stack["count"]);
    if (const Value* entity = stack.find("entity")) {
        text += " (" + entity->text() + ")";
    }
    if (const Value* x = stack.find("x")) {
        text += formatted(" at {},{}{}", plain(*x), plain(stack["y"]),
                          stack["rotated"].isTrue() ? " rotated" : "");
    }
    if (const Value* data = stack.find("data")) {
        text += ' ' + toJson(*data);
    }
    return text;
}

std::string modifierText(const Modifier& modifier) {
    const auto withSign = [](double number) {
        return (number < 0 ? "" : "+") + formatNumber(roundToMillionths(number));
    };
    Words parts;
    if (modifier.flat != 0 || (modifier.percent == 0 && modifier.more == 0)) {
        parts.push_back(withSign(modifier.flat));
    }
    if (modifier.percent != 0) {
        parts.push_back(withSign(modifier.percent * 100) + '%');
    }
    if (modifier.more != 0) {
        parts.push_back("×" + formatNumber(roundToMillionths(1 + modifier.more)));
    }
    return joinWith(parts, " ");
}

void appendDumpText(std::string& out, const Value& dump, const World& world) {
    for (const Member& member : dump.members()) {
        if (member.key != "satchel" && member.key != "entities") {
            out += formatted("{} {}\n", member.key, plain(member.value));
        }
    }
    DumpPrinter printer(out, world);
    for (const Member& entity : dump["entities"].members()) {
        printer.entity(entity.key, entity.value);
    }
}

}  // namespace satchel::core
