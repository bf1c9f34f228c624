package shop;

import dev.rowbind.annotations.Convert;
import dev.rowbind.annotations.Converter;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.HBaseTable;
import dev.rowbind.annotations.RowKey;
import java.util.Currency;
import java.util.Map;
import java.util.Optional;

@HBaseTable("sales")
@Family("d")
public record Sale(
    @RowKey(0) int product,
    @RowKey(value = 1, descending = true) long number,
    @Convert(Sale.Code.class) Optional<Currency> currency,
    @Family("m") Map<String, Long> counts) {

  public record Code() implements Converter<Currency, String> {
    @Override
    public String toStored(Currency currency) {
      return currency.getCurrencyCode();
    }

    @Override
    public Currency fromStored(String code) {
      return Currency.getInstance(code);
    }
  }
}
