#include <gtest/gtest.h>

#include <random>

#include "base/errors.hpp"
#include "serialization/json.hpp"
#include "serialization/yaml.hpp"

namespace satchel::core {
namespace {

std::string awkwardText(std::mt19937& chance) {
    static const Value pieces = parseJson(R"([
        "\u0000", "\u0001", "x01", "\\", "\\x01", "\t", "\n", "\r", " ", "\u001b", "\u007f", "\u0085", "\u00a0",
        "\u2028", "\u2029", "\ufeff", "\ufdd0", "\ufdef", "\ufffd", "\ufffe", "\uffff", "\ud83f\udffe",
        "\udbff\udfff", "\ud83d\ude00", "\u00e9", "\u212a", "\"", "'", "<<", "=", "?", ":", "-", "#", ",", "[", "}",
        "&", "*", "!", "|", ">", "%", "~", "---", "...", "_", "N", "ud83d", "null", "No", "true", "inf", "1", "e3",
        "0x1f", ".5", "a"])");
    const auto piece = [&] { return pieces.elements()[chance() % pieces.elements().size()].text(); };
    std::string text;
    for (auto count = chance() % 5; count > 0; --count) {
        text += piece();
    }
    if (chance() % 16 == 0) {
        const std::string repeated = piece();
        for (const std::size_t size = 150 + chance() % 1000; text.size() < size;) {
            text += repeated;
        }
    }
    return text;
}

/// The text as a key and as a value, in flow and in block position, over each kind of value.
Value everywhere(const std::string& text) {
    const Value flat = Value::map().add(text, text);
    const Value list = Value::List{text, flat, Value::list().push(text)};
    Value::List places = {text, flat};
    for (const Value& held :
         {Value(), Value::list(), Value::map(), flat, list, Value::map().add(text, list)}) {
        places.push_back(Value::map().add(text, held).add("next", 1));
        places.push_back(Value::map().add("first", list).add(text, held));
    }
    return Value::map().add(text, places).add("after", Value::map().add("short", 1));
}

std::string refusalOf(const std::string& yaml) {
    try {
        return "read as " + toJson(parseYaml(yaml));
    } catch (const DocumentError& error) {
        return formatted("{}:{}: {}", error.position().line, error.position().column, error.what());
    }
}

void expectRead(const std::string& yaml, std::string_view json) {
    EXPECT_EQ(refusalOf(yaml), "read as " + toJson(parseJson(json))) << yaml;
}

TEST(Yaml, AnyTextReadsBackTheSame) {
    std::mt19937 chance(1);  // NOLINT(cert-msc51-cpp): a failure must repeat.
    for (int round = 0; round < 150; ++round) {
        const Value data = everywhere(awkwardText(chance));
        ASSERT_EQ(refusalOf(toYaml(data)), "read as " + toJson(data)) << toYaml(data);
    }
}

TEST(Yaml, KeysAroundTheLongestImplicitOneReadBack) {
    for (std::size_t size = longestImplicitKey - 4; size <= longestImplicitKey + 1; ++size) {
        const Value data = everywhere(std::string(size, 'k'));
        EXPECT_EQ(parseYaml(toYaml(data)), data) << size;
    }
}

TEST(Yaml, WhatOtherReadersStumbleOnIsEscaped) {
    EXPECT_EQ(toYaml("\x01\x7f\u0085\u2028\u2029\ufeff\ufdd0\uffff\U0001fffe\u00e9"),
              R"("\x01\x7f\x85\u2028\u2029\ufeff\ufdd0\uffff\U0001fffeé")"
              "\n");
}

TEST(Yaml, EveryEscapeIsRead) {
    expectRead(R"(["a\_b\N\L\P\e\/\ \xa0", "à\_", "\\_", '\_', \N])",
               R"(["a\u00a0b\u0085\u2028\u2029\u001b/ \u00a0", "à\u00a0", "\\_", "\\_", "\\N"])");
    expectRead(R"({"\_": &a !!str "\N?", b: *a})", R"({"\u00a0": "\u0085?", "b": "\u0085?"})");
    expectRead(R"(["\ud83d\uDE00", '\ud83d\uDE00', "\\ud83d\\ude00"])",
               R"(["\ud83d\ude00", "\\ud83d\\uDE00", "\\ud83d\\ude00"])");
    EXPECT_NE(refusalOf(R"(a: "\ud83d")").find("surrogate"), std::string::npos);
    EXPECT_NE(refusalOf("a: \"\xa0\\_\"").find("not valid UTF-8"), std::string::npos);
    EXPECT_NE(refusalOf("a: \xf8?").find("not valid UTF-8"), std::string::npos);
}

TEST(Yaml, AQuestionMarkIsTextUnlessItStartsAKey) {
    expectRead("{a: Who?, b?: x ? y, c: [?z, ???, what ?]}",
               R"({"a": "Who?", "b?": "x ? y", "c": ["?z", "???", "what ?"]})");
    expectRead("? a\n: - ? b\n    : {? c : d?, ? e : f}\n", R"({"a": [{"b": {"c": "d?", "e": "f"}}]})");
    expectRead("a: |\n  why?\nb: 'how?' # so?\n", R"({"a": "why?\n", "b": "how?"})");
    EXPECT_NE(refusalOf("[a - ? b]").find("in quotes"), std::string::npos);
}

TEST(Yaml, EmptyLinesAtTheEndOfAScalarCount) {
    expectRead("a: '\n  '\nb: '\n\n  '\nc: \"\n\n\n  \"\nd: \"x\\n\n\n\n\n  \"\ne: 'it''s\r\n\r\n\r\n '\n",
               R"({"a": " ", "b": "\n", "c": "\n\n", "d": "x\n\n\n\n", "e": "it's\n\n"})");
    expectRead("foo: |\n  x\n   ", R"({"foo": "x\n \n"})");
    expectRead("- |+\n   ", R"(["\n"])");
    expectRead("foo: |\n  x", R"({"foo": "x"})");
}

TEST(Yaml, ATabAfterAPlainScalarIsNotPartOfIt) {
    expectRead("a\t: [1\t, b\t]\nc: 2\t\t# note\n", R"({"a": [1, "b"], "c": 2})");
}

TEST(Yaml, TagsAreCheckedOnCollectionsToo) {
    EXPECT_EQ(refusalOf("a: !include [b]"), R"(1:4: unknown YAML tag "!include" on a list; remove it)");
    EXPECT_EQ(refusalOf("a: !!seq\n  b: 1"), R"(1:4: unknown YAML tag "!!seq" on a map; remove it)");
    expectRead("!!map {a: !!seq [1], b: ! [2], c: !!set {x}, d: !!null ''}",
               R"({"a": [1], "b": [2], "c": {"x": null}, "d": null})");
    expectRead("a: !!str\n\"\\_\": 1", R"({"a": "", "\u00a0": 1})");
}

TEST(Yaml, Utf16IsReadLikeUtf8) {
    std::string bytes;
    for (const char16_t unit : std::u16string_view(u"\ufeff{a: \u010d?, b: \"\\_\"}\r\n")) {
        bytes += {static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    }
    expectRead(bytes, R"({"a": "\u010d?", "b": "\u00a0"})");
    EXPECT_EQ(refusalOf(bytes + "x"), "2:1: this line is not valid UTF-16LE; save the file as UTF-8");
}

}  // namespace
}  // namespace satchel::core
