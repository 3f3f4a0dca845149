#pragma once

#include <unistd.h>
#include <fstream>

#include "importing/guess.hpp"
#include "serialization/yaml.hpp"
#include "sources/item_cells.hpp"
#include "sources/table_source.hpp"
#include "target.hpp"

namespace satchel::test {

/// Reads the bytes as a game's file with this extension: as `import` would, and then by a source.
inline void readGameFile(const std::string& bytes, const std::string& extension, const std::string& id,
                         const std::string& fields) {
    static const std::filesystem::path folder =
        std::filesystem::temp_directory_path() / formatted("satchel-fuzz-{}", ::getpid());
    std::filesystem::create_directories(folder);
    const SourceFile file{folder / ("items" + extension)};
    std::ofstream(file.path, std::ios::binary) << bytes;
    SourceSpec source;
    source.id = id;
    source.fields = parseYaml(fields);
    Documents documents;
    GameFiles game(documents);
    try {
        guessTable(isEngineFile(file.kind())
                       ? sampleOfRows(Value::List{game.engine.read(file.path).row, Value::map().add("id", 1)},
                                      &game.engine)
                       : samplesOf(game, file, {}).front());
        SourceFaults faults;
        const Value items = readTable(game, source, std::span(&file, 1), faults).definitions;
        ItemCellResolver(items, {}).resolve(items, source.into, faults);
        documents.throwIfAny(faults.errors);
    } catch (const std::runtime_error& error) {
        requireNone(isUtf8(error.what()) ? std::nullopt : std::optional("a message is not UTF-8"));
    }
}

}  // namespace satchel::test
