#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/world.hpp"
#include "view/hash.hpp"

namespace satchel::core {

/// A message for one player or, if `to` is empty, for everyone who is in the room at that point.
struct Delivery {
    std::string to;
    Value message;
};

/// The entities that were changed or removed since the last call of `publish`.
struct Touched {
    std::vector<EntityId> entities;
    Words gone;
};

/// Tells a room's players what has changed: public changes go to everyone, and private changes to their
/// owner. The class does no I/O and runs no step, so both scripts and the socket server use it.
class Room {
public:
    /// Adds the deltas since the last call, and a welcome for each player who is new.
    Touched publish(const World& world, std::vector<Delivery>& deliveries);

private:
    struct Published {
        std::string id;
        /// Null while the entity is inside a container.
        Value dump;
        EntityHash hash = 0;
    };
    /// What a player was last told in private.
    struct Owned {
        Value parts;
        Value entities;
    };

    Value takeDelta(const World& world, Touched& touched);
    Value takeOwned(const World& world, const std::string& name, Owned& told) const;
    Value welcome(const World& world, const std::string& name) const;

    /// By entity index.
    std::vector<Published> published_;
    EntityHash sum_ = 0;
    /// The public global state without the time, which is sent with every delta.
    Value globals_ = Value::map();
    std::map<std::string, Owned, std::less<>> members_;
    Guests guestsSeen_;
};

/// A step's result as a message.
Delivery resultFor(const std::string& name, const Value& result);

}  // namespace satchel::core
