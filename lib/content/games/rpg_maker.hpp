#pragma once

#include "formats/source_file.hpp"

namespace satchel::core {

/// Reads the data files of RPG Maker MV and MZ. The files of items must come before those that name them.
class RpgMakerProject {
public:
    RpgMakerProject(GameFiles& game, SourceFaults& faults) : game_(game), faults_(faults) {}

    /// The keys of a scene that the file defines: items, enemies with their drops, or the shops of events.
    /// Throws FileError and DocumentError.
    Value read(const SourceFile& file);

private:
    /// The id of an item, a weapon or an armor (`kind` 0, 1 or 2). Warns and returns null if there is none.
    Value itemOf(double kind, const Value& number, std::string_view usedAs);
    Value readEnemies(const Value& rows);
    void addShops(const Value& commands, const std::string& id, const Value& name, Value& entities);
    void addWare(const Value& command, Value& wares);

    GameFiles& game_;
    SourceFaults& faults_;
    /// The price of each item that has been read, or null if it has none.
    TextMap<Value> prices_;
};

}  // namespace satchel::core
