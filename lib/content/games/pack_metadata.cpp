#include "games/pack_metadata.hpp"

#include <algorithm>
#include <limits>
#include "base/limits.hpp"
#include "base/system.hpp"
#include "games/pack_conditions.hpp"
#include "schema/reader.hpp"
#include "serialization/json.hpp"

namespace satchel::core {

namespace {

/// The major and the minor number of a data pack's format.
using PackFormat = std::pair<double, double>;
constexpr double anyMinorFormat = std::numeric_limits<double>::infinity();

/// Reads `82`, `[82]` or `[82, 1]`.
PackFormat readPackFormat(const Value& written, double defaultMinor) {
    const Value::List parts = written.oneOrMore();
    if (parts.empty() || parts.size() > 2 || !std::ranges::all_of(parts, &Value::isNumber)) {
        rejectKind(written, "the number of a pack format");
    }
    return {parts.front().number(), parts.size() == 2 ? parts.back().number() : defaultMinor};
}

PackFormat ownFormatOf(const Value& document) {
    const Value& pack = document["pack"];
    const Value& format = pack[pack["pack_format"].isNull() ? "min_format" : "pack_format"];
    if (format.isNull()) {
        failAt(document.position(),
               "`pack` needs a `pack_format` or a `min_format`, to choose the overlays by");
    }
    return readPackFormat(format, 0);
}

/// The first and the last format to which an overlay applies.
std::pair<PackFormat, PackFormat> formatsOfOverlay(const Value& overlay) {
    Value first = overlay["min_format"];
    Value last = overlay["max_format"];
    if (first.isNull() || last.isNull()) {
        const Value& range = overlay["formats"];
        const bool isPair = range.elements().size() == 2;
        first = range.isMap() ? range["min_inclusive"] : isPair ? range.elements().front() : range;
        last = range.isMap() ? range["max_inclusive"] : isPair ? range.elements().back() : range;
    }
    if (first.isNull() || last.isNull()) {
        failAt(overlay.position(), "an overlay needs a range of `formats`, or `min_format` and `max_format`");
    }
    return {readPackFormat(first, 0), readPackFormat(last, anyMinorFormat)};
}

PackOverlay readOverlay(const Value& entry) {
    const std::string& directory = entry["directory"].text();
    if (directory.empty() || directory == ".." ||
        directory.find_first_of(std::string_view("/\\\0", 3)) != std::string::npos) {
        failAt(entry.position(), "an overlay needs a `directory`, which is the name of a folder in the pack");
    }
    Value conditions = Value::list().at(entry.position());
    for (const Member& member : entry.members()) {
        if (member.key == "condition" || isConditionsKey(member.key)) {
            conditions.push(member.value);
        }
    }
    return {directory, conditions};
}

}  // namespace

PackMetadata readPackMetadata(Documents& documents, const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "pack.mcmeta";
    std::error_code problem;
    if (!std::filesystem::is_regular_file(path, problem)) {
        return {};
    }
    const std::string text = readFile(path, limits::jsonFileBytes);
    const std::uint32_t file = documents.registerFile(path);
    // In a mod's source tree this file is often a template, and not valid JSON. So it is parsed only if it
    // mentions a filter or overlays.
    if (text.find("filter\"") == std::string::npos && text.find("overlays\"") == std::string::npos) {
        return {};
    }
    const Value document = parseJson(text, file, limits::nesting);
    PackMetadata metadata{PackFilter(document["filter"]), {}};
    for (const std::string_view key : {"overlays", "fabric:overlays", "neoforge:overlays"}) {
        const Value& section = document[key];
        if (!section.isNull() && !section["entries"].isList()) {
            failAt(section.position(), "`{}` is a map with a list of `entries`", key);
        }
        for (const Value& entry : section["entries"].elements()) {
            PackOverlay overlay = readOverlay(entry);
            // Fabric's overlays have a condition in place of formats.
            if (key != "fabric:overlays") {
                const auto [first, last] = formatsOfOverlay(entry);
                if (const PackFormat own = ownFormatOf(document); own < first || own > last) {
                    continue;
                }
            }
            metadata.overlays.push_back(std::move(overlay));
        }
    }
    return metadata;
}

}  // namespace satchel::core
