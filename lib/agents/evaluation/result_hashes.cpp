#include "evaluation/result_hashes.hpp"

#include <charconv>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "serialization/json.hpp"

namespace satchel::core {
namespace {

ResultHash hashOfBytes(std::string_view bytes) {
    return ResultHash{XXH3_64bits(bytes.data(), bytes.size())};
}

ResultHash hashOfData(const Value& value) {
    std::string json;
    appendCanonicalJson(json, value);
    return hashOfBytes(json);
}

}  // namespace

std::string toText(ResultHash hash) {
    return formatted("{:016x}", static_cast<std::uint64_t>(hash));
}

std::optional<ResultHash> readHash(const Value& value) {
    if (value.isNull()) {
        return std::nullopt;
    }
    constexpr int hexadecimal = 16;
    const std::string& text = value.text();
    std::uint64_t bits = 0;
    std::from_chars(text.data(), text.data() + text.size(), bits, hexadecimal);
    if (toText(ResultHash{bits}) != text) {
        failAt(value.position(), "a result's hash has 16 hexadecimal digits, unlike {}",
               describeValue(value));
    }
    return ResultHash{bits};
}

ResultHash hashOfAgent(std::string_view command) {
    return hashOfBytes(trim(command));
}

ResultHash TaskHasher::hashOf(const Value& scene, const Environment& opened) {
    // A task does not run its script, and the other keys only say where the data came from.
    constexpr auto ignored =
        std::to_array<std::string_view>({"script", "$schema", "include", "sources", "load"});
    Value sections = Value::map();
    for (const Member& section : scene.members()) {
        if (!contains(ignored, section.key)) {
            sections.add(section.key, hashOfSection(section));
        }
    }
    // The hash ignores the order of keys, but the order of the entities decides who the default player is.
    sections.set("player", opened.session().settings().player);
    if (const std::string& save = opened.session().settings().load; !save.empty()) {
        sections.add("load", toText(hashOfData(opened.documents().read(save))));
    }
    return hashOfData(sections);
}

std::string TaskHasher::hashOfSection(const Member& section) {
    const std::scoped_lock lock(mutex_);
    auto& [value, hash] = lastSections_[section.key];
    if (!section.value.isMap() || !value.isMap() || value.identity() != section.value.identity()) {
        value = section.value;
        hash = toText(hashOfData(value));
    }
    return hash;
}

}  // namespace satchel::core
