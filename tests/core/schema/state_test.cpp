#include <gtest/gtest.h>

#include "schema/record_shapes.hpp"
#include "schema/record_writing.hpp"
#include "serialization/json.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

struct Diary {
    int cover = 1;
    int page = 2;
    int margin = 3;
    int seed = 4;

    static constexpr void declare(auto& field) {
        constexpr SavePart part = SavePart::character;
        field("cover", &Diary::cover, kind::Whole{}, Analysis::ignores, "",
              {.state = State(Visibility::everyone, part)});
        field("page", &Diary::page, kind::Whole{}, Analysis::ignores, "",
              {.state = State(Visibility::owner, part)});
        field("margin", &Diary::margin, kind::Whole{}, Analysis::ignores, "",
              {.state = State(Visibility::author, part)});
        field("seed", &Diary::seed, kind::Whole{}, Analysis::ignores, "",
              {.state = State(Visibility::nobody, part)});
    }
};

struct Unmarked {
    int mood = 0;

    static constexpr void declare(auto& field) {
        field("mood", &Unmarked::mood, kind::Whole{}, Analysis::ignores, "");
    }
};

struct Unsaved {
    int mood = 0;

    static constexpr void declare(auto& field) {
        field("mood", &Unsaved::mood, kind::Whole{}, Analysis::ignores, "", {.state = Visibility::owner});
    }
};

TEST(DeclaredState, IsWrittenOnlyForThoseWhoMaySeeIt) {
    const auto seenBy = [](Visibility viewer) {
        return toJson(
            writeRecord({.catalog = nullptr, .part = Writer::Part::state, .viewer = viewer}, Diary{}));
    };
    EXPECT_EQ(seenBy(Visibility::everyone), R"({"cover":1})");
    EXPECT_EQ(seenBy(Visibility::owner), R"({"cover":1,"page":2})");
    EXPECT_EQ(seenBy(Visibility::author), R"({"cover":1,"page":2,"margin":3})");
    EXPECT_EQ(seenBy(Visibility::nobody), R"({"cover":1,"page":2,"margin":3,"seed":4})");
}

TEST(DeclaredState, MustNameItsViewersAndItsSavePart) {
    constexpr auto anyPart = [](std::string_view /*key*/, SavePart /*part*/) { return true; };
    EXPECT_TRUE(declaresAllItsState<Diary>(anyPart));
    EXPECT_FALSE(declaresAllItsState<Unmarked>(anyPart));
    EXPECT_FALSE(declaresAllItsState<Unsaved>(anyPart));
}

}  // namespace
}  // namespace satchel::test
