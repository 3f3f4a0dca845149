#include "base/encoding.hpp"
#include "importing/guess.hpp"
#include "serialization/yaml.hpp"
#include "sources/item_cells.hpp"
#include "sources/sheet_reader.hpp"
#include "sources/table_source.hpp"
#include "target.hpp"

namespace satchel::test {

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    static const SourceSpec source = [] {
        SourceSpec spec;
        spec.id = "{id}";
        spec.fields = parseYaml(
            R"({name: "{name}", weight: "{number}", quest: "{flag}", tags: "{list}", aliases: "{list}", salvage: "{stacks}"})");
        return spec;
    }();
    Documents documents;
    try {
        const SourceFile file{"items.csv",
                              withPlainLineEnds(decodeText(textOf(bytes, size), "UTF-8", 0, {}))};
        guessTable(samplesOf(documents, file).front());
        SourceFaults faults;
        resolveItemCells(readTable(documents, source, file, faults).definitions, {}, faults);
        documents.throwIfAny(faults.errors);
    } catch (const std::runtime_error& error) {
        requireNone(isUtf8(error.what()) ? std::nullopt : std::optional("a message is not UTF-8"));
    }
    return 0;
}

}  // namespace satchel::test
