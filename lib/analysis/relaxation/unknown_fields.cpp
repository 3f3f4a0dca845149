#include "relaxation/unknown_fields.hpp"

#include "scenes/scene_shape.hpp"

namespace satchel::core {

void listUnknownFields(const Shape& shape, FieldKeys& keys) {
    for (const FieldShape& field : shape.fields) {
        if (field.analysis == Analysis::doesNotKnow) {
            keys.insert(field.key);
        }
        listUnknownFields(field.shape, keys);
    }
    if (shape.element) {
        listUnknownFields(*shape.element, keys);
    }
}

std::string firstKeyUsed(const Value& document, const FieldKeys& keys) {
    for (const Value& element : document.elements()) {
        if (std::string used = firstKeyUsed(element, keys); !used.empty()) {
            return used;
        }
    }
    for (const Member& member : document.members()) {
        if (std::string used = keys.contains(member.key) ? member.key : firstKeyUsed(member.value, keys);
            !used.empty()) {
            return used;
        }
    }
    return "";
}

std::string whyNothingIsProved(const Session& session) {
    static const FieldKeys unknown = [] {
        FieldKeys keys;
        listUnknownFields(sceneShape(), keys);
        listUnknownFields(shapeOf<CopyData>(), keys);
        return keys;
    }();
    // A snapshot omits the fields that have their default values, so a field that appears in the snapshot is
    // really in use.
    const std::string used = unknown.empty() ? "" : firstKeyUsed(session.snapshot(), unknown);
    return used.empty() ? "" : formatted("the scene uses `{}`, which the solver does not know", used);
}

}  // namespace satchel::core
