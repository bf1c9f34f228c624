package dev.rowbind.it.faults;

import dev.rowbind.it.support.Frozen;
import dev.rowbind.it.support.PlainTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.hbase.client.Admin;
import org.apache.hadoop.hbase.client.RegionInfo;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hbase.thirdparty.com.google.common.util.concurrent.Uninterruptibles;
import org.slf4j.LoggerFactory;

/** One thing that goes wrong. When it returns, the cluster has healed or is healing by itself. */
enum Fault {
  MOVE_REGION,
  SPLIT_REGION,
  FLUSH,
  COMPACT,
  DISABLE_TABLE,
  RESTART_REGION_SERVER,
  RESTART_ZOOKEEPER,
  FREEZE,
  CUT_CONNECTIONS,
  LOSE_REPLIES,
  HOLD_REQUESTS,
  SET_CLOCK,
  FAIL_TASK,
  FAIL_TASK_AND_SET_CLOCK_BACK;

  private static final int MAX_REGIONS = 8;

  @SuppressWarnings("try")
  void strike(Site site, PlainTable table, Random random) throws IOException {
    int behind = (int) Site.ALLOWANCE.toMillis() - 20;
    switch (this) {
      case MOVE_REGION ->
          onRegion(table, random, (admin, region) -> admin.move(region.getEncodedNameAsBytes()));
      case SPLIT_REGION ->
          onRegion(
              table,
              random,
              (admin, region) -> {
                byte[] middle =
                    Bytes.add(
                        region.getStartKey().length == 0 ? new byte[] {'1'} : region.getStartKey(),
                        new byte[] {(byte) ('0' + random.nextInt(10))});
                if (admin.getRegions(table.tableName()).size() < MAX_REGIONS
                    && region.containsRow(middle)) {
                  admin.splitRegionAsync(region.getRegionName(), middle).get(10, TimeUnit.SECONDS);
                }
              });
      case FLUSH ->
          onRegion(table, random, (admin, region) -> admin.flushRegion(region.getRegionName()));
      case COMPACT ->
          onRegion(
              table,
              random,
              (admin, region) -> {
                admin.flushRegion(region.getRegionName());
                admin.majorCompactRegion(region.getRegionName());
              });
      case DISABLE_TABLE ->
          table.admin(
              admin -> {
                admin.disableTable(table.tableName());
                admin.enableTable(table.tableName());
              });
      case RESTART_REGION_SERVER -> site.server.restartRegionServer();
      case RESTART_ZOOKEEPER -> site.server.restartZooKeeper();
      case FREEZE -> {
        try (Frozen frozen = new Frozen(site.server)) {
          last(800);
        }
      }
      case CUT_CONNECTIONS -> site.network.cut();
      case LOSE_REPLIES -> site.network.loseReplies();
      case HOLD_REQUESTS -> site.network.holdRequests(Duration.ofMillis(random.nextInt(500, 1500)));
      case SET_CLOCK -> site.clockOffset.get().set(-random.nextInt(behind));
      case FAIL_TASK -> site.failTask.get().set(true);
      case FAIL_TASK_AND_SET_CLOCK_BACK -> {
        site.clockOffset.get().set(0);
        last(200);
        site.failTask.get().set(true);
        site.clockOffset.get().set(-behind);
      }
    }
  }

  /** Gives a fault, or the calm between two, its length. Nothing waits for it. */
  static void last(long millis) {
    Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(millis));
  }

  private interface RegionStep {
    void run(Admin admin, RegionInfo region) throws Exception;
  }

  private static void onRegion(PlainTable table, Random random, RegionStep step)
      throws IOException {
    int choice = random.nextInt(1000);
    table.admin(
        admin -> {
          List<RegionInfo> regions = admin.getRegions(table.tableName());
          try {
            step.run(admin, regions.get(choice % regions.size()));
          } catch (Exception refused) {
            // The region may be on its way from an earlier fault. The next fault will do as well.
            LoggerFactory.getLogger(Fault.class).warn("HBase refused a fault", refused);
          }
        });
  }
}
