import org.apache.curator.framework.CuratorFramework;
import org.apache.curator.framework.recipes.leader.LeaderLatch;
import org.apache.curator.framework.recipes.leader.LeaderLatchListener;

/** Curator's LeaderLatch. The successor's node is there already, so a handover is one write. */
class LatchHandover extends Handovers {
  private static final String PATH = "/latch";

  LatchHandover(CuratorFramework[] clients, int handovers) {
    super(clients, handovers);
  }

  @Override
  void join(CuratorFramework client) throws Exception {
    var latch = new LeaderLatch(client, PATH);
    latch.addListener(new LeaderLatchListener() {
      @Override
      public void isLeader() {
        granted(client, latch);
      }

      @Override
      public void notLeader() {}
    });
    latch.start();
  }

  @Override
  int countMembers(CuratorFramework client) throws Exception {
    return client.getChildren().forPath(PATH).size();
  }
}
