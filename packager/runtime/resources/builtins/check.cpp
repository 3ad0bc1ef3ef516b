#include "runtime/resources/builtins/stock.hpp"

namespace gameship {
namespace {

template <typename Stock>
Result<> check_stock(const Description& description) {
  const Result<Stock> stock = Stock::read(description);
  return stock ? Result<>() : stock.error();
}

}  // namespace

Result<> check_builtin(std::string_view text) {
  const Result<Description> description = Description::parse(text);
  if (!description) return description.error();
  if (description->type() == "tex2d") return check_stock<StockTexture>(*description);
  if (description->type() == "mesh") return check_stock<StockMesh>(*description);
  return {};
}

}  // namespace gameship
