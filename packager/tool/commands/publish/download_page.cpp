#include "tool/commands/publish/download_page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "common/base/ascii.hpp"
#include "tool/base/embedded.hpp"
#include "tool/base/wording.hpp"
#include "tool/commands/publish/checksums.hpp"
#include "tool/plan/source.hpp"

namespace gameship::tool {
namespace {

constexpr std::string_view generator_tag = R"(<meta name="generator" content="Gameship download page">)";

std::string as_url(std::string_view name) {
  std::string url;
  for (const char letter : name) {
    const bool is_plain = is_letter_or_digit(letter) || letter == '-' || letter == '.' || letter == '_';
    url += is_plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
  }
  return url;
}

std::string_view download_page_file(std::string_view name) {
  return embedded_file(join_path("packager/tool/commands/publish/page", name));
}

std::string offer_as_html(const SiteOffer& offer, const SiteContent& site) {
  const std::string other_version =
      offer.version == site.version || offer.version.empty() ? "" : " · version " + as_html(offer.version);
  if (offer.file.empty()) {
    return fmt::format(fmt::runtime(download_page_file("play.html")), fmt::arg("url", play_folder),
                       fmt::arg("size", shown_size(offer.size)), fmt::arg("other_version", other_version));
  }
  return fmt::format(fmt::runtime(download_page_file("download.html")), fmt::arg("url", as_url(offer.file)),
                     fmt::arg("system", as_html(offer.system)), fmt::arg("processor", as_html(offer.processor)),
                     fmt::arg("size", shown_size(offer.size)), fmt::arg("other_version", other_version),
                     fmt::arg("instructions", as_html(offer.instructions)), fmt::arg("needs", as_html(offer.needs)),
                     fmt::arg("sha256", as_html(offer.sha256)));
}

}  // namespace

std::string write_download_page(const SiteContent& site) {
  std::vector<const SiteOffer*> offers;
  offers.reserve(site.offers.size());
  for (const auto& offer : site.offers) offers.push_back(&offer.second);
  // Backwards by name is Windows, the web, macOS and Linux: roughly by their number of players.
  std::ranges::reverse(offers);
  std::stable_partition(offers.begin(), offers.end(), [](const SiteOffer* offer) { return offer->file.empty(); });
  std::string cards;
  for (const SiteOffer* offer : offers) cards += offer_as_html(*offer, site);

  std::string byline = site.version.empty() ? "" : "Version " + site.version;
  if (!site.publisher.empty()) byline += (byline.empty() ? "By " : " · by ") + site.publisher;
  const auto with_icon = [&](std::string_view tag) {
    return site.has_icon ? fmt::format(fmt::runtime(tag), site_icon_name) : "";
  };
  return fmt::format(fmt::runtime(download_page_file("page.html")), fmt::arg("generator", generator_tag),
                     fmt::arg("game", as_html(site.game)), fmt::arg("byline", as_html(byline)),
                     fmt::arg("icon_link", with_icon(R"(<link rel="icon" href="{}">)")),
                     fmt::arg("icon", with_icon(R"(<img src="{}" alt="" width="128" height="128">)")),
                     fmt::arg("style", download_page_file("page.css")), fmt::arg("offers", cards),
                     fmt::arg("checksums", checksums_name));
}

bool is_download_page(const fs::path& file) {
  return Source::on_disk(file).read(1024).find(generator_tag) != std::string::npos;
}

}  // namespace gameship::tool
