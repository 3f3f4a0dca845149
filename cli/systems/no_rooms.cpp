#include "commands/commands.hpp"

namespace satchel::core::cli {

bool supportsRooms() {
    return false;
}

Exit hostRoom(const RoomOptions& /*options*/) {
    throw UsageError(
        "room needs Unix, and the program that is built for it, because a room is a Unix socket");
}

Exit joinRoom(const std::string& /*socket*/, const std::string& /*name*/) {
    throw UsageError(
        "join needs Unix, and the program that is built for it, because a room is a Unix socket");
}

}  // namespace satchel::core::cli
