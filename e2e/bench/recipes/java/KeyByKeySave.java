import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.ZooKeeper;

/** Reads each key and writes it if it differs, with ZooKeeper's own client. It takes no lock and keeps no history. */
class KeyByKeySave implements Rounds.Workload {
  private final ZooKeeper zk;
  private final int keys;

  KeyByKeySave(CuratorFramework client, int keys) throws Exception {
    zk = client.getZookeeperClient().getZooKeeper();
    this.keys = keys;
    for (int key = 0; key < keys; key++) client.create().creatingParentsIfNeeded().forPath(pathOf(key));
  }

  @Override
  public double[] round(int number) throws Exception {
    long start = System.nanoTime();
    for (int key = 0; key < keys; key++) {
      byte[] value = ("value " + key + " as of round " + number).getBytes(UTF_8);
      if (!Arrays.equals(zk.getData(pathOf(key), false, null), value)) zk.setData(pathOf(key), value, -1);
    }
    return new double[] {Rounds.millisecondsBetween(start, System.nanoTime())};
  }

  private static String pathOf(int key) {
    return "/distributeConfigure/cfgFile/keyByKey/service.setting." + key;
  }
}
