package dev.rowbind.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.Get;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.util.Bytes;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@ExtendWith(LocalHBaseExtension.class)
class LocalHBaseTest {
  private static LocalHBase first;

  @BeforeAll
  static void remember(LocalHBase hbase) {
    first = hbase;
  }

  @Test
  void storesAndReturnsACell(LocalHBase hbase) throws IOException {
    byte[] name = Bytes.toBytes("f");
    hbase.createTable("cells", "f");
    try (Table table = hbase.connection().getTable(TableName.valueOf("cells"))) {
      table.put(new Put(name).addColumn(name, name, Bytes.toBytes(42)));

      assertThat(table.get(new Get(name)).value()).isEqualTo(Bytes.toBytes(42));
    }
  }

  @Test
  void theExtensionSharesOneServer(LocalHBase hbase) {
    assertThat(hbase).isSameAs(first);
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void listensOnLoopbackOnly(LocalHBase hbase) throws IOException {
    Path proc = Path.of("/proc", Long.toString(hbase.process().pid()));
    Set<String> open = new HashSet<>();
    try (Stream<Path> descriptors = Files.list(proc.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          open.add(Files.readSymbolicLink(descriptor).toString());
        } catch (java.nio.file.NoSuchFileException closedMeanwhile) {
          // A listening socket stays open.
        }
      }
    }
    List<String> addresses = new ArrayList<>();
    for (Path table : List.of(proc.resolve("net/tcp"), proc.resolve("net/tcp6"))) {
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        String[] fields = line.strip().split("\\s+", -1);
        boolean listening = fields[3].equals("0A");
        if (listening && open.contains("socket:[" + fields[9] + "]")) {
          addresses.add(fields[1]);
        }
      }
    }

    assertThat(addresses).hasSize(3).allMatch(address -> address.contains("0100007F:"));
  }

  @Test
  void aServerThatCannotStartSaysWhy() {
    assertThatThrownBy(() -> LocalHBase.start(Map.of("hbase.master.impl", "no.such.Master")))
        .hasMessageContaining("exited with status 1")
        .hasMessageContaining("no.such.Master");
  }

  @Test
  void theServerAndItsFilesGoWhenTheOwnerIsKilled(@TempDir Path temp) throws Exception {
    Process owner =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temp,
                "-cp",
                System.getProperty("java.class.path"),
                Owner.class.getName())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    ProcessHandle server;
    try (BufferedReader output = owner.inputReader()) {
      server = ProcessHandle.of(Long.parseLong(output.readLine())).orElseThrow();
      assertThat(temp).isNotEmptyDirectory();
    } finally {
      owner.destroyForcibly();
    }

    // An orphan that has ended still counts as alive until it is reaped, but has no command.
    await().until(() -> server.info().command().isEmpty());
    assertThat(temp).isEmptyDirectory();
  }

  static final class Owner {
    private Owner() {}

    public static void main(String[] args) throws IOException {
      System.out.println(LocalHBase.start().process().pid());
      System.in.readAllBytes();
    }
  }

  @Test
  void createsATablesNamespace(LocalHBase hbase) throws Exception {
    hbase.createTable("fresh:first", "f");
    hbase.createTable("fresh:second", "f");

    try (Admin admin = hbase.connection().getAdmin()) {
      assertThat(admin.listTableNamesByNamespace("fresh")).hasSize(2);
    }
  }
}
