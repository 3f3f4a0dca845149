#include "formats/source_file.hpp"

#include "base/encoding.hpp"
#include "base/system.hpp"
#include "formats/text_sheet.hpp"
#include "formats/workbook.hpp"

namespace satchel::core {

FileKind kindOfFile(const std::filesystem::path& path) {
    constexpr auto kinds =
        std::to_array<std::pair<std::string_view, FileKind>>({{".csv", FileKind::textSheet},
                                                              {".tsv", FileKind::textSheet},
                                                              {".txt", FileKind::textSheet},
                                                              {".xlsx", FileKind::workbook},
                                                              {".xlsm", FileKind::workbook},
                                                              {".tres", FileKind::godotResource},
                                                              {".asset", FileKind::unityAsset}});
    const std::string extension = path.extension().string();
    for (const auto& [known, kind] : kinds) {
        if (equalsIgnoringCase(known, extension)) {
            return kind;
        }
    }
    return isDocumentPath(path) ? FileKind::document : FileKind::unknown;
}

void SourceFile::requireReadable() const {
    const std::string extension = foldCase(path.extension().string());
    const std::string name = inQuotes(path.generic_string());
    std::error_code problem;
    if (contains(std::array{".xls", ".xlsb", ".ods", ".numbers"}, extension)) {
        failAt(naming,
               "{} is a workbook of a kind that Satchel does not read; save it as .xlsx, or export the sheet "
               "as CSV",
               name);
    }
    if (std::filesystem::is_directory(path, problem)) {
        failAt(naming,
               "{} is a folder; name its files with a wildcard, or give a Minecraft data pack `format: "
               "minecraft`",
               name);
    }
    if (!std::filesystem::is_regular_file(path, problem)) {
        failAt(naming, "there is no file {}{}", name,
               contains(path.generic_string(), '\\') ? "; separate folders with /" : "");
    }
    if (kind() == FileKind::unknown) {
        failAt(naming,
               "{} is of no kind that a source can be: .csv, .tsv, .xlsx, .json, .yaml, .tres or .asset{}",
               name, extension == ".res" ? "; in Godot, save it as .tres" : "");
    }
}

std::string GameFiles::textOf(const SourceFile& file, std::string bytes) {
    if (bytes.starts_with("PK\3\4")) {
        failAt(file.naming, "{} is a workbook; end its name in .xlsx, or export the sheet as CSV",
               inQuotes(file.path.generic_string()));
    }
    return withPlainLineEnds(
        decodeText(std::move(bytes), file.encoding, documents.registerFile(file.path), file.naming));
}

Sheets GameFiles::sheetsOf(const SourceFile& file) {
    if (file.kind() == FileKind::textSheet) {
        return {sheetOfText(file.path, textOf(file, readFile(file.path, limits::sheetBytes)))};
    }
    Sheets& sheets = workbooks_[file.path.generic_string()];
    if (sheets.empty()) {
        sheets = sheetsOfWorkbook(file.path, {documents.registerFile(file.path)});
    }
    return sheets;
}

Value GameFiles::documentOf(const SourceFile& file) {
    return documents.parse(textOf(file, readDocumentText(file.path)), file.path);
}

}  // namespace satchel::core
