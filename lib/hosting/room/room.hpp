#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/world.hpp"
#include "view/hash.hpp"

namespace satchel::core {

/// A message for one player or, without a name, for all who are in the room at that point.
struct Delivery {
    std::string to;
    Value message;
};

/// What has been written to since the last publication, by id.
struct Touched {
    std::vector<EntityId> entities;
    Words gone;
};

/// Tells a room's players what has changed: all of them what is public, and each alone what is private.
/// It does no I/O and runs no step, so scripts and the socket server drive the same one.
class Room {
public:
    /// Adds the deltas since the last call, and a welcome for each player who is new.
    Touched publish(const World& world, std::vector<Delivery>& deliveries);

private:
    struct Published {
        std::string id;
        /// Null while it is carried.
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
    /// The public global state, but for the time, which comes with each delta.
    Value globals_ = Value::map();
    std::map<std::string, Owned, std::less<>> members_;
    Guests guestsSeen_;
};

/// A step's result as a message.
Delivery resultFor(const std::string& name, const Value& result);

}  // namespace satchel::core
