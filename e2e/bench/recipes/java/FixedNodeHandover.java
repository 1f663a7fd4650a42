import static org.apache.zookeeper.CreateMode.EPHEMERAL;
import static org.apache.zookeeper.ZooDefs.Ids.OPEN_ACL_UNSAFE;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.curator.framework.CuratorFramework;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.ZooKeeper;

/**
 * The least that a node of a fixed name allows, which is two writes in a row: the holder deletes it, and the standbys
 * race to create it. It checks no count, gives no token, and a stale holder could delete its successor's node.
 */
class FixedNodeHandover extends Handovers {
  private static final String PATH = "/fixed";

  private final Set<ZooKeeper> settled = ConcurrentHashMap.newKeySet();

  FixedNodeHandover(CuratorFramework[] clients, int handovers) {
    super(clients, handovers);
  }

  @Override
  void join(CuratorFramework client) throws Exception {
    race(client, client.getZookeeperClient().getZooKeeper());
  }

  @Override
  int countMembers(CuratorFramework client) {
    return settled.size();
  }

  private void race(CuratorFramework client, ZooKeeper zk) {
    settled.remove(zk);
    zk.create(PATH, new byte[] {'1'}, OPEN_ACL_UNSAFE, EPHEMERAL, (status, path, context, name) -> {
      if (status != Code.OK.intValue()) {
        standBy(client, zk);
        return;
      }
      settled.add(zk);
      granted(client, () -> {
        settled.remove(zk);
        zk.delete(PATH, -1);
      });
    }, null);
  }

  private void standBy(CuratorFramework client, ZooKeeper zk) {
    zk.getData(PATH, event -> race(client, zk), (status, path, context, data, stat) -> {
      if (status == Code.OK.intValue()) settled.add(zk);
      else race(client, zk);
    }, null);
  }
}
