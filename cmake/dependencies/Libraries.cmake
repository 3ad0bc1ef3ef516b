# The components, and every library that Gameship uses. vcpkg.json lists the same ones.
set(components paths vfs resources vfs_archive vfs_http vfs_sidecars update)
set(paths_needs json)
set(vfs_needs json deflate zlib)
set(resources_needs ${vfs_needs})
set(vfs_archive_needs ${vfs_needs} archive)
set(vfs_http_needs ${vfs_needs} curl xxhash)
set(vfs_sidecars_needs ${vfs_needs} pugixml yaml)
set(update_needs ${vfs_http_needs} zstd sodium)

# PACKAGE and TARGETS are for find_package(). HEADER and FILES find a copy that has no CMake package.
set(json_library TITLE nlohmann/json APT nlohmann-json3-dev VCPKG nlohmann-json
  PACKAGE nlohmann_json 3.11 TARGETS nlohmann_json::nlohmann_json
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
  SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
set(deflate_library TITLE libdeflate APT libdeflate-dev VCPKG libdeflate
  PACKAGE libdeflate CONFIG TARGETS libdeflate::libdeflate_shared libdeflate::libdeflate_static
  HEADER libdeflate.h FILES deflate deflatestatic
  URL https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.23.tar.gz
  SHA256 1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f)
set(zlib_library TITLE zlib APT zlib1g-dev VCPKG zlib
  PACKAGE ZLIB TARGETS ZLIB::ZLIB
  URL https://github.com/madler/zlib/releases/download/v1.3.1/zlib-1.3.1.tar.gz
  SHA256 9a93b2b7dfdac77ceba5a558a580e74667dd6fede4585b91eefb60f03b72df23)
set(archive_library TITLE libarchive APT libarchive-dev VCPKG libarchive
  PACKAGE LibArchive TARGETS LibArchive::LibArchive
  URL https://github.com/libarchive/libarchive/releases/download/v3.7.4/libarchive-3.7.4.tar.xz
  SHA256 f887755c434a736a609cbd28d87ddbfbe9d6a3bb5b703c22c02f6af80a802735)
set(fmt_library TITLE fmt APT libfmt-dev VCPKG fmt
  PACKAGE fmt 9 TARGETS fmt::fmt
  URL https://github.com/fmtlib/fmt/archive/refs/tags/12.1.0.tar.gz
  SHA256 ea7de4299689e12b6dddd392f9896f08fb0777ac7168897a244a6d6085043fea)
set(cli11_library TITLE CLI11 APT libcli11-dev VCPKG cli11
  PACKAGE CLI11 2 TARGETS CLI11::CLI11
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.1.tar.gz
  SHA256 73b7ec52261ce8fe980a29df6b4ceb66243bb0b779451dbd3d014cfec9fdbb58)
set(pugixml_library TITLE pugixml APT libpugixml-dev VCPKG pugixml
  PACKAGE pugixml TARGETS pugixml::pugixml
  URL https://github.com/zeux/pugixml/archive/refs/tags/v1.14.tar.gz
  SHA256 610f98375424b5614754a6f34a491adbddaaec074e9044577d965160ec103d2e)
set(yaml_library TITLE libyaml APT libyaml-dev VCPKG libyaml
  PACKAGE yaml CONFIG TARGETS yaml
  HEADER yaml.h FILES yaml
  URL https://github.com/yaml/libyaml/releases/download/0.2.5/yaml-0.2.5.tar.gz
  SHA256 c642ae9b75fee120b2d96c712538bd2cf283228d2337df2cf2988e3c02678ef4)
set(xxhash_library TITLE xxHash APT libxxhash-dev VCPKG xxhash
  HEADER xxhash.h
  URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
  SHA256 aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80)
set(utf8proc_library TITLE utf8proc APT libutf8proc-dev VCPKG utf8proc
  PACKAGE utf8proc CONFIG TARGETS utf8proc::utf8proc
  HEADER utf8proc.h FILES utf8proc utf8proc_static DEFINITIONS UTF8PROC_STATIC=
  URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.9.0.tar.gz
  SHA256 18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1)
set(zstd_library TITLE zstd APT libzstd-dev VCPKG zstd
  PACKAGE zstd CONFIG TARGETS zstd::libzstd zstd::libzstd_shared zstd::libzstd_static
  HEADER zstd.h FILES zstd zstd_static
  URL https://github.com/facebook/zstd/releases/download/v1.5.7/zstd-1.5.7.tar.gz
  SHA256 eb33e51f49a15e023950cd7825ca74a4a2b43db8354825ac24fc1b7ee09e6fa3)
set(sodium_library TITLE libsodium APT libsodium-dev VCPKG libsodium
  PACKAGE unofficial-sodium CONFIG TARGETS unofficial-sodium::sodium
  HEADER sodium.h FILES sodium libsodium
  URL https://github.com/jedisct1/libsodium/releases/download/1.0.20-RELEASE/libsodium-1.0.20.tar.gz
  SHA256 ebb65ef6ca439333c2bb41a0c1990587288da07f6c7fd07cb3a18cc18d30ce19)
set(stb_library TITLE stb APT libstb-dev VCPKG stb
  HEADER stb_image_write.h
  URL https://github.com/nothings/stb/archive/f58f558c120e9b32c217290b80bad1a0729fbb2c.tar.gz
  SHA256 be1a5dad9ac38f42ef8abf00bd7db776101661b77603f832fcc0bae843d82846)
set(civetweb_library TITLE CivetWeb APT libcivetweb-dev VCPKG civetweb
  HEADER civetweb.h FILES civetweb
  URL https://github.com/civetweb/civetweb/archive/refs/tags/v1.16.tar.gz
  SHA256 f0e471c1bf4e7804a6cfb41ea9d13e7d623b2bcc7bc1e2a4dd54951a24d60285)
# It is never fetched, as it has to use the system's TLS library and certificates.
set(curl_library TITLE libcurl APT libcurl4-openssl-dev VCPKG curl
  PACKAGE CURL TARGETS CURL::libcurl)
