#include "sources/source_file.hpp"

#include "base/encoding.hpp"
#include "base/system.hpp"
#include "sources/sheet_reader.hpp"

namespace satchel::core {

namespace {

bool hasExtension(const std::filesystem::path& path, std::initializer_list<std::string_view> extensions) {
    return contains(extensions, foldCase(path.extension().string()));
}

}  // namespace

bool SourceFile::isSheet() const {
    return hasExtension(path, {".csv", ".tsv", ".txt"});
}

SourceFile readSourceFile(Documents& documents, const std::filesystem::path& path,
                          const std::string& encoding, SourcePosition naming) {
    const auto rejectWorkbook = [&] {
        failAt(naming, "{} is a workbook, which Satchel does not read; export the sheet as CSV",
               inQuotes(path.string()));
    };
    SourceFile file{path, {}};
    std::error_code problem;
    if (hasExtension(path, {".xlsx", ".xlsm", ".xls", ".ods", ".numbers"})) {
        rejectWorkbook();
    }
    if (std::filesystem::is_directory(path, problem)) {
        failAt(naming, "{} is a folder; a Minecraft data pack needs `format: minecraft`",
               inQuotes(path.string()));
    }
    if (!std::filesystem::is_regular_file(path, problem)) {
        failAt(naming, "there is no file {}{}", inQuotes(path.string()),
               path.string().find('\\') == std::string::npos ? "" : "; separate folders with /");
    }
    if (!file.isSheet() && !isDocumentPath(path)) {
        failAt(naming, "{} is of no kind that a source can be: .csv, .tsv, .json or .yaml",
               inQuotes(path.string()));
    }
    std::string bytes = file.isSheet() ? readFile(path, limits::sheetBytes) : readDocumentText(path);
    if (bytes.starts_with("PK\3\4")) {
        rejectWorkbook();
    }
    file.text =
        withPlainLineEnds(decodeText(std::move(bytes), encoding, documents.registerFile(path), naming));
    return file;
}

}  // namespace satchel::core
