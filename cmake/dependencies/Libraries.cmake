# The components, and every library that Gameship uses. vcpkg.json lists the same ones.
set(components paths vfs resources vfs_archive vfs_http)
set(paths_needs json)
set(vfs_needs json deflate zlib)
set(resources_needs ${vfs_needs})
set(vfs_archive_needs ${vfs_needs} archive)
set(vfs_http_needs ${vfs_needs} curl xxhash)

# PACKAGE and TARGETS are for find_package(). HEADER and FILES find a copy that has no CMake package.
set(json_library TITLE nlohmann/json APT nlohmann-json3-dev VCPKG nlohmann-json
  PACKAGE nlohmann_json 3.11 TARGETS nlohmann_json::nlohmann_json
  GIT https://github.com/nlohmann/json.git TAG v3.11.3)
set(deflate_library TITLE libdeflate APT libdeflate-dev VCPKG libdeflate
  PACKAGE libdeflate CONFIG TARGETS libdeflate::libdeflate_shared libdeflate::libdeflate_static
  HEADER libdeflate.h FILES deflate deflatestatic
  GIT https://github.com/ebiggers/libdeflate.git TAG v1.23)
set(zlib_library TITLE zlib APT zlib1g-dev VCPKG zlib
  PACKAGE ZLIB TARGETS ZLIB::ZLIB
  GIT https://github.com/madler/zlib.git TAG v1.3.1)
set(archive_library TITLE libarchive APT libarchive-dev VCPKG libarchive
  PACKAGE LibArchive TARGETS LibArchive::LibArchive
  GIT https://github.com/libarchive/libarchive.git TAG v3.7.4)
set(fmt_library TITLE fmt APT libfmt-dev VCPKG fmt
  PACKAGE fmt 9 TARGETS fmt::fmt
  GIT https://github.com/fmtlib/fmt.git TAG 10.1.1)
set(cli11_library TITLE CLI11 APT libcli11-dev VCPKG cli11
  PACKAGE CLI11 2 TARGETS CLI11::CLI11
  GIT https://github.com/CLIUtils/CLI11.git TAG v2.4.1)
set(pugixml_library TITLE pugixml APT libpugixml-dev VCPKG pugixml
  PACKAGE pugixml TARGETS pugixml::pugixml
  GIT https://github.com/zeux/pugixml.git TAG v1.14)
set(xxhash_library TITLE xxHash APT libxxhash-dev VCPKG xxhash
  HEADER xxhash.h
  GIT https://github.com/Cyan4973/xxHash.git TAG v0.8.3)
set(utf8proc_library TITLE utf8proc APT libutf8proc-dev VCPKG utf8proc
  PACKAGE utf8proc CONFIG TARGETS utf8proc::utf8proc
  HEADER utf8proc.h FILES utf8proc utf8proc_static DEFINITIONS UTF8PROC_STATIC=
  GIT https://github.com/JuliaStrings/utf8proc.git TAG v2.9.0)
# It is never fetched, as it has to use the system's TLS library and certificates.
set(curl_library TITLE libcurl APT libcurl4-openssl-dev VCPKG curl
  PACKAGE CURL TARGETS CURL::libcurl)
