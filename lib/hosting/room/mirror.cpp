#include "room/mirror.hpp"

#include "schema/settings.hpp"
#include "schema/shape.hpp"

namespace satchel::core {
namespace {

void patch(Value& held, const Value& changes) {
    for (const Member& member : changes.members()) {
        if (member.value.isNull()) {
            held.erase(member.key);
        } else {
            held.set(member.key, member.value);
        }
    }
}

}  // namespace

void Mirror::setPublic(const std::string& id, const Value& dump) {
    if (const auto old = public_.extract(id)) {
        sum_ -= hashEntity(id, old.mapped());
    }
    if (!dump.isNull()) {
        sum_ += hashEntity(id, dump);
        public_.emplace(id, dump);
    }
}

void Mirror::apply(const Value& message) {
    const std::string& type = message["type"].text();
    if (type == "owned") {
        patch(parts_, message["parts"]);
        patch(carried_, message["entities"]);
    }
    if (type == "welcome") {
        *this = {};
        name_ = message["name"].text();
    }
    if (type == "welcome" || type == "delta") {
        globals_ = globalsIn(message);
        for (const Value& id : message["gone"].elements()) {
            setPublic(id.text(), {});
        }
        for (const Member& entity : message["entities"].members()) {
            setPublic(entity.key, entity.value);
        }
    }
}

Value Mirror::self() const {
    Value own = public_.contains(name_) ? public_.at(name_) : Value::map();
    patch(own, parts_);
    return own;
}

Value Mirror::dump() const {
    std::map<std::string, Value> known = public_;
    known[name_] = self();
    for (const Member& entity : carried_.members()) {
        known[entity.key] = entity.value;
    }
    Value entities = Value::map();
    for (const auto& [id, entity] : known) {
        entities.add(id, entity);
    }
    return Value::map()
        .add("satchel", formatVersion)
        .addAll(globals_)
        .add("hash", hash())
        .add("entities", std::move(entities));
}

}  // namespace satchel::core
