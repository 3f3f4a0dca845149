#include "relaxation/unknown_fields.hpp"

#include <gtest/gtest.h>

#include "schema/record_shapes.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

struct Stirring {
    int turns = 0;
    int luck = 0;

    static void declare(auto& field) {
        field("turns", &Stirring::turns, kind::Whole{}, Analysis::models, "");
        field("luck", &Stirring::luck, kind::Whole{}, Analysis::doesNotKnow, "");
    }
};

struct Brew {
    std::vector<Stirring> stirrings;

    static void declare(auto& field) {
        field("stirrings", &Brew::stirrings, kind::Records{}, Analysis::models, "");
    }
};

TEST(UnknownFields, AreFoundAtAnyDepthOfADocumentThatUsesThem) {
    FieldKeys keys;
    listUnknownFields(shapeOf<Brew>(), keys);
    EXPECT_EQ(keys, FieldKeys{"luck"});
    EXPECT_EQ(firstKeyUsed(yaml("stirrings: [{turns: 1}, {luck: 2}]"), keys), "luck");
    EXPECT_EQ(firstKeyUsed(yaml("stirrings: [{turns: 1}, luck]"), keys), "");
}

}  // namespace
}  // namespace satchel::test
