#pragma once

#include <map>
#include <string>

#include "base/value.hpp"
#include "view/hash.hpp"

namespace satchel::core {

/// A client's picture of the room, made only from the messages that it got.
class Mirror {
public:
    void apply(const Value& message);

    /// The player's own entity, with its private parts.
    Value self() const;
    /// A dump of everything that the client knows, with the hash of the public state.
    Value dump() const;
    /// Computed from what the client holds, to be compared with the room's.
    std::string hash() const { return finishHash(sum_); }

private:
    void setPublic(const std::string& id, const Value& dump);

    std::string name_;
    Value globals_ = Value::map().add("time", 0);
    std::map<std::string, Value> public_;
    EntityHash sum_ = 0;
    Value parts_ = Value::map();
    Value carried_ = Value::map();
};

}  // namespace satchel::core
