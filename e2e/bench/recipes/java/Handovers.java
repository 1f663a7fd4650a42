import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.curator.framework.CuratorFramework;

/** As ../node/handover.ts, for any way of holding. A holder that leaves keeps its session. */
abstract class Handovers implements Rounds.Workload {
  private static final int SETTLING_MS = 5;

  private record Grant(CuratorFramework client, AutoCloseable hold, long time) {}

  private final BlockingQueue<Grant> grants = new LinkedBlockingQueue<>();
  private final CuratorFramework[] clients;
  private final int handovers;
  private Grant holder;

  Handovers(CuratorFramework[] clients, int handovers) {
    this.clients = clients;
    this.handovers = handovers;
  }

  /** Stands by, and calls `granted` on holding. */
  abstract void join(CuratorFramework client) throws Exception;

  /** Those who hold or stand by. */
  abstract int countMembers(CuratorFramework client) throws Exception;

  void granted(CuratorFramework client, AutoCloseable hold) {
    grants.add(new Grant(client, hold, System.nanoTime()));
  }

  @Override
  public double[] round(int number) throws Exception {
    if (holder == null) {
      for (var client : clients) join(client);
      holder = grants.take();
    }
    var samples = new double[handovers];
    for (int index = 0; index < handovers; index++) {
      Grant leaving = holder;
      while (countMembers(leaving.client) < clients.length) Thread.sleep(1);
      if (number >= 0) Thread.sleep(SETTLING_MS);
      if (!grants.isEmpty()) throw new IllegalStateException("Two members held at once");

      long start = System.nanoTime();
      leaving.hold.close();
      holder = grants.take();
      samples[index] = Rounds.millisecondsBetween(start, holder.time);
      join(leaving.client);
    }
    return samples;
  }
}
