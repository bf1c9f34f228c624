package dev.rowbind.it;

import static dev.rowbind.it.support.PlainTable.cell;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.rowbind.annotations.Column;
import dev.rowbind.annotations.Family;
import dev.rowbind.annotations.Ignore;
import dev.rowbind.annotations.RowKey;
import dev.rowbind.it.support.Flink;
import dev.rowbind.it.support.OnHBase;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.flink.api.common.serialization.SerializerConfigImpl;
import org.apache.flink.api.common.typeinfo.TypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Each way to declare a class, through Flink's network, into HBase and back. */
class ClassShapesTest extends OnHBase {
  @Family("f")
  public static class Bean {
    @RowKey private String id;

    @Column("n")
    private int count;

    private boolean open;
    private Place place;
    @Ignore private Integer scratch = 5;
    transient String dropped;

    public String getId() {
      return id;
    }

    public void setId(String id) {
      this.id = id;
    }

    public int getCount() {
      return count;
    }

    public void setCount(int count) {
      this.count = count;
    }

    public boolean isOpen() {
      return open;
    }

    public void setOpen(boolean open) {
      this.open = open;
    }

    public Place getPlace() {
      return place;
    }

    public void setPlace(Place place) {
      this.place = place;
    }

    public Integer getScratch() {
      return scratch;
    }

    public void setScratch(Integer scratch) {
      this.scratch = scratch;
    }
  }

  @Family("p")
  public record Place(String city, String street) {}

  @Family("f")
  public abstract static class Entity<K> {
    @RowKey public K id;
    public int version;
  }

  public static final class Fields extends Entity<UUID> {
    public String name;
  }

  @Family("f")
  @TypeInfo(ClassShapesTest_ImmutableHBaseMapper.TypeFactory.class)
  public static final class Immutable {
    @RowKey private final String id;
    private final String first;
    private final String second;
    @Ignore private final Duration age;

    public Immutable(String second, Duration age, String id, String first) {
      this.id = id;
      this.first = first;
      this.second = second;
      this.age = age;
    }

    public String id() {
      return id;
    }

    public String first() {
      return first;
    }

    public String second() {
      return second;
    }

    public Duration age() {
      return age;
    }
  }

  @Family("f")
  @TypeInfo(ClassShapesTest_NodeHBaseMapper.TypeFactory.class)
  public static final class Node {
    @RowKey public String id;
    public int number;
    @Ignore public Node parent;
    @Ignore public Map<String, List<Integer>> notes;
  }

  @BeforeEach
  void forbidKryo() {
    flink.set("pipeline.generic-types", "false");
  }

  @Test
  void aBeanWithAFamilyClass() throws Exception {
    table.create("f", "p");
    Bean bean = bean("1", new Place("Oslo", null));

    write(
        into(ClassShapesTest_BeanHBaseSink.builder(hbase)),
        Bean.class,
        List.of(bean, bean("2", new Place(null, null))));

    assertThat(table.rows().get("1"))
        .isEqualTo(Map.of("f:n", cell(3), "f:open", "\\xFF", "p:city", "Oslo"));
    List<Bean> read = read(from(ClassShapesTest_BeanHBaseLookup.builder(hbase)), List.of("1", "2"));
    assertThat(read.get(0))
        .usingRecursiveComparison()
        .ignoringFields("scratch", "dropped")
        .isEqualTo(bean);
    assertThat(read.get(0).getScratch()).isEqualTo(5);
    assertThat(read.get(1).getPlace()).isNull();
  }

  @Test
  void aNullFamilyRemovesItsColumns() throws Exception {
    table.create("f", "p");

    write(
        into(ClassShapesTest_BeanHBaseSink.builder(hbase)).setBufferRows(1),
        Bean.class,
        List.of(bean("1", new Place("Oslo", "Main")), bean("1", null)));

    assertThat(table.rows().get("1")).containsOnlyKeys("f:n", "f:open");
  }

  @Test
  void publicFieldsInheritedFromAGenericClass() throws Exception {
    table.create("f");
    Fields fields = new Fields();
    fields.id = new UUID(0, 1);
    fields.version = 2;
    fields.name = "x";

    write(into(ClassShapesTest_FieldsHBaseSink.builder(hbase)), Fields.class, List.of(fields));

    assertThat(table.rows())
        .containsOnly(entry(fields.id.toString(), Map.of("f:version", cell(2), "f:name", "x")));
    assertThat(
            read(from(ClassShapesTest_FieldsHBaseLookup.builder(hbase)), List.of(fields.id)).get(0))
        .usingRecursiveComparison()
        .isEqualTo(fields);
  }

  @Test
  void anImmutableClassIsBuiltByNameAndNeedsNoTypeHint() throws Exception {
    table.create("f");
    StreamExecutionEnvironment env = flink.environment(2);
    env.fromSequence(1, 1)
        .map(n -> new Immutable("2nd", Duration.ZERO, "k", "1st"))
        .sinkTo(into(ClassShapesTest_ImmutableHBaseSink.builder(hbase)).build());
    env.execute();

    assertThat(table.rows()).containsOnly(entry("k", Map.of("f:first", "1st", "f:second", "2nd")));
    assertThat(read(from(ClassShapesTest_ImmutableHBaseLookup.builder(hbase)), List.of("k")).get(0))
        .usingRecursiveComparison()
        .isEqualTo(new Immutable("2nd", null, "k", "1st"));
  }

  @Test
  void everyTypeCrossesTheNetworkUnchangedEvenIfItCannotBeStored() throws Exception {
    List<Everything> values =
        List.of(
            Everything.FULL,
            Everything.times(1, null, null, null, null),
            Everything.times(
                2, LocalTime.MAX, LocalDateTime.MIN, Instant.MAX, Duration.ofNanos(-1)));

    assertThat(
            Flink.collect(
                flink
                    .environment(1)
                    .fromData(values, EverythingHBaseMapper.typeInfo())
                    .rebalance()))
        .usingRecursiveComparison()
        .isEqualTo(values);
  }

  @Test
  void ignoredMembersTravelAndTransientOnesDoNot() throws Exception {
    Bean bean = bean(null, new Place(null, null));

    Bean arrived =
        Flink.collect(
                flink
                    .environment(1)
                    .fromData(List.of(bean), ClassShapesTest_BeanHBaseMapper.typeInfo()))
            .get(0);

    assertThat(arrived).usingRecursiveComparison().ignoringFields("dropped").isEqualTo(bean);
    assertThat(arrived.dropped).isNull();
  }

  @Test
  void anIgnoredMemberMayBeGenericOrLeadBackToItsClass() {
    Node child = new Node();
    child.parent = new Node();
    child.parent.id = "root";
    child.notes = new HashMap<>(Map.of("a", new ArrayList<>(List.of(1))));

    Node copy =
        TypeInformation.of(Node.class).createSerializer(new SerializerConfigImpl()).copy(child);

    assertThat(copy).usingRecursiveComparison().isEqualTo(child);
    assertThat(copy.parent).isNotSameAs(child.parent);
  }

  @Test
  void aSubclassIsNotCutDownSilently() {
    assertThatThrownBy(
            () ->
                ClassShapesTest_BeanHBaseMapper.typeInfo()
                    .createSerializer(new SerializerConfigImpl())
                    .copy(new Bean() {}))
        .hasMessageContaining("would lose its own fields");
  }

  private static Bean bean(String id, Place place) {
    Bean bean = new Bean();
    bean.setId(id);
    bean.setCount(3);
    bean.setOpen(true);
    bean.setPlace(place);
    bean.setScratch(9);
    bean.dropped = "gone";
    return bean;
  }
}
