#include "formats/workbook_package.hpp"

#include <array>
#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/system.hpp"

namespace satchel::core {

namespace {

/// Where the next tag with this opening, such as `<row`, starts.
std::size_t findTag(std::string_view xml, std::string_view opening, std::size_t from) {
    std::size_t at = xml.find(opening, from);
    while (at != std::string_view::npos &&
           xml.substr(at + opening.size(), 1).find_first_of(" \t\r\n/>") == std::string_view::npos) {
        at = xml.find(opening, at + 1);
    }
    return at;
}

/// The namespace prefix of the root element, with its colon. All the elements that matter share it.
std::string prefixOfRoot(std::string_view xml) {
    std::size_t start = xml.find('<');
    while (start != std::string_view::npos && xml.substr(start + 1, 1).find_first_of("?!") == 0) {
        start = xml.find('<', start + 1);
    }
    const std::string_view tag = xml.substr(std::min(start, xml.size() - 1) + 1);
    const std::string_view name = tag.substr(0, tag.find_first_of(" \t\r\n/>"));
    return std::string(name.substr(0, name.size() - localName(name).size()));
}

/// MiniZip's own `fopen` cannot open every path on Windows.
unzFile openZip(const std::filesystem::path& path) {
    zlib_filefunc64_def calls{};
    fill_fopen64_filefunc(&calls);
    // minizip-ng, which some systems install as MiniZip, leaves the calls empty. It opens any path itself.
    if (calls.zread_file == nullptr) {
        return unzOpen64(path.string().c_str());
    }
    calls.zopen64_file = [](void* /*context*/, const void* named, int /*mode*/) -> void* {
        return openCFile(*static_cast<const std::filesystem::path*>(named));
    };
    return unzOpen2_64(&path, &calls);
}

}  // namespace

std::string_view localName(std::string_view name) {
    return name.substr(name.find(':') + 1);
}

WorkbookPackage::WorkbookPackage(const std::filesystem::path& path, SourcePosition position)
    : position_(position), zip_(openZip(path), unzClose) {
    if (!zip_) {
        failAt(position_,
               "this is not a whole .xlsx workbook; it may be cut short, have a password, or be of another "
               "kind");
    }
    for (int status = unzGoToFirstFile(zip_.get()); status != UNZ_END_OF_LIST_OF_FILE;
         status = unzGoToNextFile(zip_.get())) {
        std::array<char, limits::kibibyte> name{};
        unz64_file_pos entry{};
        if (status != UNZ_OK ||
            unzGetCurrentFileInfo64(zip_.get(), nullptr, name.data(), name.size() - 1, nullptr, 0, nullptr,
                                    0) != UNZ_OK ||
            unzGetFilePos64(zip_.get(), &entry) != UNZ_OK) {
            failAsDamaged("its list of parts cannot be read");
        }
        std::string key = name.data();
        std::ranges::transform(key, key.begin(),
                               [](char letter) { return letter == '\\' ? '/' : toLowerAscii(letter); });
        entries_.emplace(std::move(key), entry);
    }
}

void WorkbookPackage::failAsDamaged(std::string_view cause) const {
    failAt(position_, "this workbook is damaged: {}; open it in a spreadsheet, and save it as .xlsx", cause);
}

std::string WorkbookPackage::read(const std::string& part) {
    std::string key = part;
    std::ranges::transform(key, key.begin(), toLowerAscii);
    const auto entry = entries_.find(key);
    unz_file_info64 info{};
    if (entry == entries_.end() || unzGoToFilePos64(zip_.get(), &entry->second) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip_.get(), &info, nullptr, 0, nullptr, 0, nullptr, 0) != UNZ_OK) {
        failAsDamaged("it has no part " + cite(part));
    }
    if (info.uncompressed_size > limits::workbookBytes - unpackedBytes_) {
        failAt(position_, "this workbook passes the limit of {} MiB when it is unpacked",
               limits::workbookBytes / limits::mebibyte);
    }
    const auto size = static_cast<std::size_t>(info.uncompressed_size);
    unpackedBytes_ += size;
    std::string bytes(size, '\0');
    const bool isRead =
        unzOpenCurrentFile(zip_.get()) == UNZ_OK &&
        unzReadCurrentFile(zip_.get(), bytes.data(), static_cast<unsigned>(size)) == static_cast<int>(size);
    // Closing the part tests its checksum.
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || !isRead || bytes.empty() || !isUtf8(bytes)) {
        failAsDamaged(formatted("the part {} cannot be unpacked", cite(part)));
    }
    return bytes;
}

std::vector<WorkbookPackage::Relationship> WorkbookPackage::relationshipsOf(const std::string& part) {
    const std::size_t nameStart = part.rfind('/') + 1;
    const std::string folder = part.substr(0, nameStart);
    std::vector<Relationship> links;
    forEachElement(read(folder + "_rels/" + part.substr(nameStart) + ".rels"), "Relationships",
                   "Relationship", [&](pugi::xml_node link) {
                       const std::string type = link.attribute("Type").value();
                       const std::string target = link.attribute("Target").value();
                       const std::filesystem::path whole =
                           target.starts_with('/') ? target.substr(1) : folder + target;
                       links.push_back({link.attribute("Id").value(), type.substr(type.rfind('/') + 1),
                                        whole.lexically_normal().generic_string()});
                   });
    return links;
}

bool WorkbookPackage::forEachElement(std::string_view xml, std::string_view parent, std::string_view child,
                                     const std::function<void(pugi::xml_node)>& visit) const {
    constexpr std::size_t usualPiece = 64 * limits::kibibyte;
    const std::string prefix = prefixOfRoot(xml);
    const std::size_t start = xml.find('>', findTag(xml, formatted("<{}{}", prefix, parent), 0));
    if (start == std::string_view::npos || xml[start - 1] == '/') {
        return start != std::string_view::npos;
    }
    const std::size_t end = findTag(xml, formatted("</{}{}", prefix, parent), start);
    if (end == std::string_view::npos) {
        failAsDamaged(formatted("its XML has no end of {}", cite(parent)));
    }
    const std::string opening = formatted("<{}{}", prefix, child);
    for (std::string_view rest = xml.substr(start + 1, end - start - 1); !rest.empty();) {
        const std::string_view piece = rest.substr(0, findTag(rest, opening, usualPiece));
        if (piece.size() > limits::workbookRowBytes) {
            failAt(position_, "a {} of this workbook passes the limit of {} MiB of XML", cite(child),
                   limits::workbookRowBytes / limits::mebibyte);
        }
        pugi::xml_document tree;
        constexpr unsigned options =
            pugi::parse_default | pugi::parse_fragment | pugi::parse_ws_pcdata_single;
        if (const pugi::xml_parse_result result =
                tree.load_buffer(piece.data(), piece.size(), options, pugi::encoding_utf8);
            !result) {
            failAsDamaged(formatted("its XML is ill-formed ({})", result.description()));
        }
        for (const pugi::xml_node node : tree.children()) {
            if (localName(node.name()) == child) {
                visit(node);
            }
        }
        rest.remove_prefix(piece.size());
    }
    return true;
}

}  // namespace satchel::core
