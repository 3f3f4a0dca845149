#pragma once

#include <minizip/unzip.h>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <pugixml.hpp>
#include "base/text.hpp"
#include "base/value.hpp"

namespace satchel::core {

/// The zip file of a workbook, whose parts are XML. Every function throws DocumentError if the file is
/// damaged or too large.
class WorkbookPackage {
public:
    /// `position` is where errors about the file as a whole are reported.
    WorkbookPackage(const std::filesystem::path& path, SourcePosition position);

    /// A link from one part to another.
    struct Relationship {
        std::string id;
        /// The last word of the type's address, such as `worksheet`.
        std::string type;
        std::string part;
    };

    std::string read(const std::string& part);
    /// The links of a part, or of the package itself if `part` is empty.
    std::vector<Relationship> relationshipsOf(const std::string& part);
    /// Visits each `child` of the first element called `parent`, and returns whether there is such an
    /// element. Only a few children are in memory as a tree at any time.
    bool forEachElement(std::string_view xml, std::string_view parent, std::string_view child,
                        const std::function<void(pugi::xml_node)>& visit) const;

    [[noreturn]] void failAsDamaged(std::string_view cause) const;

private:
    SourcePosition position_;
    std::unique_ptr<void, int (*)(unzFile)> zip_;
    /// By the part's name in lower case.
    TextMap<unz64_file_pos> entries_;
    std::size_t unpackedBytes_ = 0;
};

/// A name of XML without its namespace prefix.
std::string_view localName(std::string_view name);

}  // namespace satchel::core
