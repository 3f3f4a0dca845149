#include <gtest/gtest.h>

#include "base/numbers.hpp"
#include "base/text.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"
#include "support/game.hpp"

namespace satchel::test {
namespace {

using namespace core;  // NOLINT(google-build-using-namespace)

TEST(Text, SplittingStartsNoPartAtTheEnd) {
    using Parts = std::vector<std::string_view>;
    EXPECT_EQ(splitAt("a,,b,", ','), (Parts{"a", "", "b"}));
    EXPECT_EQ(splitAt("", ','), Parts{});
    EXPECT_EQ(outdented("  a\n    b\nc\n"), "a\n  b\nc\n");
}

TEST(Text, CaseFoldsInAnyScript) {
    EXPECT_EQ(foldCase("ÉPÉE Меч"), "épée меч");
    EXPECT_EQ(foldCase("ΟΔΟΣ"), foldCase("οδος"));
    EXPECT_EQ(foldCase("STRASSE"), foldCase("Straße"));
    EXPECT_EQ(foldCase("E\u0301pe\u0301e"), foldCase("épée"));
    EXPECT_EQ(lowerCase("Straße"), "straße");
}

TEST(Text, ACitationIsShortAndPrintable) {
    EXPECT_EQ(cite("a\x1b[0m\n"), R"("a\u001b[0m\n")");
    EXPECT_TRUE(isUtf8(cite("\xff\xfe")));
    EXPECT_LT(cite(std::string(100'000, 'x')).size(), 100U);
}

TEST(Numbers, EachHasOneSpelling) {
    EXPECT_EQ(canonicalNumber("1.0"), "1");
    EXPECT_EQ(canonicalNumber("-0.0"), "0");
    EXPECT_EQ(canonicalNumber("12345678901234567890"), "12345678901234567890");
    EXPECT_EQ(formatNumber(roundToMillionths(0.1 + 0.2)), "0.3");
}

TEST(Documents, AMessageNeverEchoesABrokenCharacter) {
    for (const char* scene : {"meta: \"\\\xff\"", "meta: \"\\é\"", "{\"meta\": \"\\é\"}", "{\"meta\": é}"}) {
        const std::string message = loadError(scene);
        EXPECT_TRUE(!message.empty() && isUtf8(message)) << message;
    }
}

TEST(Documents, AwkwardTextSurvivesBothFormats) {
    const Value data = parseJson(
        R"({"": ["no", "010", "1e3", "~", " a", "a: b", "#", "-", "\u2028", "\u0000", "💎"], "null": null, "<<": {}})");
    EXPECT_EQ(parseYaml(toYaml(data)), data);
    EXPECT_EQ(parseJson(toPrettyJson(data)), data);
}

}  // namespace
}  // namespace satchel::test
