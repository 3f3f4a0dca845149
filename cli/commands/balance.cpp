#include "api/product.hpp"
#include "balance/balance_tables.hpp"
#include "commands/commands.hpp"
#include "commands/scene_changes.hpp"
#include "io/output.hpp"

namespace satchel::core::cli {
namespace {

/// A spreadsheet would run a text that starts with one of these marks, unless an apostrophe comes first.
std::string csvCellOf(const Value& value) {
    const std::string text =
        (value.isText() && value.text().find_first_of("=+-@\t\r") == 0 ? "'" : "") + value.text();
    if (text.find_first_of(",;\"") == std::string::npos && trim(text) == text) {
        return text;
    }
    std::string quoted = "\"";
    for (const char letter : text) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return quoted + '"';
}

/// The header and the rows, with each cell as `textOf` gives it.
std::vector<Words> cellsOfTable(std::string_view name, const Value& rows,
                                std::string (*textOf)(const Value&)) {
    std::vector<Words> lines = {BalanceTables::columnsOf(name)};
    for (const Value& row : rows.elements()) {
        std::ranges::transform(row.members(), std::back_inserter(lines.emplace_back()), textOf,
                               &Member::value);
    }
    return lines;
}

std::string alignedTable(std::string_view name, const Value& rows) {
    const std::vector<Words> lines =
        cellsOfTable(name, rows, [](const Value& value) { return value.isNull() ? "-" : value.text(); });
    std::vector<std::size_t> widths(lines.front().size());
    for (const Words& line : lines) {
        std::ranges::transform(line, widths, widths.begin(), [](const std::string& cell, std::size_t width) {
            return std::max(countCharacters(cell), width);
        });
    }
    std::string text = formatted("{}\n", name);
    for (const Words& line : lines) {
        std::string padded;
        for (std::size_t column = 0; column < line.size(); ++column) {
            padded += "  " + line[column] + std::string(widths[column] - countCharacters(line[column]), ' ');
        }
        text += padded.substr(0, padded.find_last_not_of(' ') + 1) + '\n';
    }
    return text;
}

}  // namespace

Exit printBalance(const BalanceOptions& options) {
    if (!options.format && options.only.empty()) {
        throw UsageError("CSV holds one table; name it with --only items, recipes or loot");
    }
    SceneLoader loader = makeLoader();
    const Value all = balanceOf(loader, options.scene);
    const Value tables = options.only.empty() ? all : Value::map().add(options.only, all[options.only]);
    Words texts;
    if (!options.format) {
        for (const Words& line : cellsOfTable(options.only, all[options.only], csvCellOf)) {
            texts.push_back(joinWith(line, ","));
        }
        texts.emplace_back();
    } else if (options.format == Format::text) {
        for (const Member& table : tables.members()) {
            texts.push_back(alignedTable(table.key, table.value));
        }
    } else {
        texts.push_back(formatData(tables, *options.format));
    }
    print(joinWith(texts, "\n"));
    return Exit::fine;
}

}  // namespace satchel::core::cli
