package dev.rowbind.it;

import dev.rowbind.annotations.CellTimestamp;
import dev.rowbind.annotations.CellTtl;
import dev.rowbind.annotations.Column;
import dev.rowbind.annotations.Convert;
import dev.rowbind.annotations.Converter;
import dev.rowbind.annotations.Decimal;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.HBaseTable;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.annotations.Salted;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Currency;
import java.util.Map;

/** The rich end of the model. */
@HBaseTable("shop:events")
@Family("d")
@Salted(buckets = 16, parts = 1)
public record Event(
    @RowKey(0) String customerId,
    @RowKey(value = 1, descending = true) Instant at,
    @Column("amt") @Decimal(precision = 12, scale = 2) BigDecimal amount,
    @Convert(Event.CurrencyCode.class) Currency currency,
    @Family("attr") Map<String, String> attributes,
    @CellTimestamp Instant version,
    @CellTtl Duration keepFor) {

  public static final class CurrencyCode implements Converter<Currency, String> {
    @Override
    public String toStored(Currency currency) {
      return currency.getCurrencyCode();
    }

    @Override
    public Currency fromStored(String code) {
      return Currency.getInstance(code);
    }
  }

  static Event of(String customer, int second) {
    return new Event(
        customer,
        Instant.ofEpochSecond(second, 5),
        BigDecimal.valueOf(second, 2),
        Currency.getInstance("EUR"),
        second % 2 == 0 ? Map.of() : Map.of("n", "v" + second, "", "null"),
        Instant.ofEpochMilli(1000),
        null);
  }
}
