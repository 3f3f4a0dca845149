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
        "# Verbs and codes\n\nThis page lists every verb that a step can use, and every code that a refusal "
        "or an error can give. `satchel help reference` prints it.\n\n[Scripts](scripts.md) explains the "
        "placeholders, outcomes and roles. A verb marked (A) is for authors only: a script can use it, but "
        "an agent or a room's client cannot.\n";
    std::string_view group;
    for (const Verb& verb : satchelLanguage().verbs()) {
        if (std::exchange(group, verb.group) != verb.group) {
            page += formatted("\n## {}\n\n| Verb | What it does | Example |\n|---|---|---|\n", group);
        }
        page += formatted("| `{}`{} | {} | `{}` |\n", inTable(verb.usage), verb.isForPlayers() ? "" : " (A)",
                          inTable(verb.help), inTable(verb.example));
    }
    page +=
        "\n## Other names\n\nA step can also call a verb by its name in the C++ API. In any verb, the "
        "parameter `stack` can also be written as `from` or `slot`, and the parameter `on` as `target`.\n\n| "
        "Name | Verb "
        "|\n|---|---|\n";
    for (const OtherName& other : otherVerbNames) {
        page += formatted("| `{}` | `{}` |\n", other.name, other.verb);
    }
    return page + "\n## Refusals\n\n" + codeTable(false) + "\n## Errors\n\n" + codeTable(true);
}

}  // namespace satchel::core::cli
