#include "api/product.hpp"
#include "commands/commands.hpp"
#include "io/output.hpp"
#include "scenes/json_schema.hpp"

namespace satchel::core::cli {
namespace {

std::string inTable(std::string_view text) {
    std::string cell;
    for (const char letter : text) {
        cell.append(letter == '|' ? "\\" : "").push_back(letter);
    }
    return cell;
}

std::string codeTable(bool areErrors) {
    std::string table = "| Code | Meaning |\n|---|---|\n";
    for (const CodeInfo& info : allCodes()) {
        if (info.code != Code::none && info.code != Code::custom && info.isError() == areErrors) {
            table += formatted("| `{}` | {} |\n", info.name, inTable(info.meaning));
        }
    }
    return table;
}

}  // namespace

Exit printSchema() {
    print(formatData(sceneSchema(), Format::json));
    return Exit::fine;
}

std::string verbReference() {
    std::string page =
        "# Verbs and codes\n\n"
        "`satchel help reference` prints this page. [Scripts](scripts.md) explains the placeholders, "
        "outcomes and roles.\n"
        "A verb marked (A) is for authors only.\n";
    std::string_view group;
    for (const Verb& verb : satchelLanguage().verbs()) {
        if (std::exchange(group, verb.group) != verb.group) {
            page += formatted("\n## {}\n\n| Verb | What it does | Example |\n|---|---|---|\n", group);
        }
        page += formatted("| `{}`{} | {} | `{}` |\n", inTable(verb.usage), verb.isForPlayers() ? "" : " (A)",
                          inTable(verb.help), inTable(verb.example));
    }
    page +=
        "\n## Other names\n\nThese are the C++ API's. With any verb, `from` or `slot` can stand for STACK, "
        "and `target` for `on`.\n\n| Name | Verb |\n|---|---|\n";
    for (const OtherName& other : otherVerbNames) {
        page += formatted("| `{}` | `{}` |\n", other.name, other.verb);
    }
    return page + "\n## Refusals\n\n" + codeTable(false) + "\n## Errors\n\n" + codeTable(true);
}

}  // namespace satchel::core::cli
