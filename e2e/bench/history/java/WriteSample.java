import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.zookeeper.KeeperException.Code;
import org.apache.zookeeper.ZooDefs.Ids;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.ZooDefs.Perms;
import org.apache.zookeeper.data.ACL;
import org.apache.zookeeper.data.Id;
import org.apache.zookeeper.data.StatPersisted;
import org.apache.zookeeper.txn.CheckVersionTxn;
import org.apache.zookeeper.txn.CloseSessionTxn;
import org.apache.zookeeper.txn.CreateSessionTxn;
import org.apache.zookeeper.txn.CreateTxn;
import org.apache.zookeeper.txn.DeleteTxn;
import org.apache.zookeeper.txn.ErrorTxn;
import org.apache.zookeeper.txn.SetACLTxn;
import org.apache.zookeeper.txn.SetDataTxn;

/**
 * `WriteSample FOLDER NODES TRANSACTIONS PATH` writes a data folder, the same on every run. It prints the zxid and the
 * data of each write to the znode at PATH, and then the number of znodes at the end.
 */
public class WriteSample extends DataFolderWriter {
  private static final int LOGS = 20;
  private static final Set<Integer> LOGS_AFTER_A_SNAPSHOT = Set.of(0, 10, 19);
  private static final int WRITES_TO_PATH = 50;
  private static final int CLIENTS = 200;
  private static final int LOCKS = 50;
  private static final int FAN_OUT = 100;

  private final Random random = new Random(1);
  private final List<String> settings = new ArrayList<>();
  private final long[] clients = new long[CLIENTS];
  private final Deque<String> lockRequests = new ArrayDeque<>();
  private final Deque<String> tasks = new ArrayDeque<>();
  private long nextSession = 0x0100_0abc_def0_0000L;

  private WriteSample(File folder) throws Exception {
    super(folder);
  }

  public static void main(String[] args) throws Exception {
    WriteSample sample = new WriteSample(new File(args[0]));
    sample.createTree(Integer.parseInt(args[1]), args[3]);
    sample.writeLogs(Integer.parseInt(args[2]), args[3]);
    // The tree holds its root under two names.
    System.out.println(sample.tree.getNodeCount() - 1);
  }

  private void createTree(int nodes, String followedPath) throws Exception {
    for (int client = 0; client < CLIENTS; client++) openSession(client);
    for (String path : List.of("/apps", "/instances", "/locks", "/offsets", "/tasks", followedPath)) createFolder(path);
    for (int lock = 0; lock < LOCKS; lock++) createFolder("/locks/order-" + lock);
    for (int client = 0; client < CLIENTS; client++) createFolder("/offsets/consumer-" + client);
    for (int index = 0; tree.getNodeCount() < nodes; index++) {
      String app = "/apps/app-" + index / FAN_OUT / FAN_OUT;
      String service = app + "/service-" + index / FAN_OUT % FAN_OUT;
      if (index % (FAN_OUT * FAN_OUT) == 0) createFolder(app);
      if (index % FAN_OUT == 0) createFolder(service);
      settings.add(service + "/setting-" + index % FAN_OUT);
      commit(clients[0], create(settings.get(index), value(), false));
    }
  }

  private void writeLogs(int transactions, String followedPath) throws Exception {
    long start = zxid;
    long nextWrite = start;
    for (int log = 0; log < LOGS; log++) {
      if (LOGS_AFTER_A_SNAPSHOT.contains(log)) takeSnapshot();
      while (zxid < start + (long) transactions / LOGS * (log + 1)) {
        if (zxid >= nextWrite) {
          String value = value();
          commit(clients[0], setData(followedPath, value));
          System.out.println("0x" + Long.toHexString(zxid) + " " + value);
          nextWrite += transactions / WRITES_TO_PATH;
        }
        act(random.nextInt(CLIENTS), random.nextInt(100));
      }
      rollLog();
    }
  }

  /** The limits for `roll` give each kind of work its share, in percent. */
  private void act(int client, int roll) throws Exception {
    long session = clients[client];
    String offset = "/offsets/consumer-" + client;
    if (roll < 40) commit(session, setData(offset, Long.toString(zxid)));
    else if (roll < 62) commit(session, setData(anySetting(), value()));
    else if (roll < 82) lockOrUnlock(session);
    else if (roll < 90) addOrTakeTask(session);
    else if (roll < 95) commit(session, multi(check(offset), setData(anySetting(), value()), setData(offset, "0")));
    else if (roll < 98) commit(session, new Operation(OpCode.error, new ErrorTxn(Code.NODEEXISTS.intValue())));
    else if (roll < 99) commit(session, setAcl(anySetting(), client));
    else restart(client);
  }

  private void lockOrUnlock(long session) throws Exception {
    // A request has gone if its session has ended.
    while (!lockRequests.isEmpty() && tree.getNode(lockRequests.peek()) == null) lockRequests.remove();
    if (lockRequests.size() > LOCKS) {
      commit(statOf(lockRequests.peek()).getEphemeralOwner(), delete(lockRequests.remove()));
    } else {
      lockRequests.add(nextIn("/locks/order-" + random.nextInt(LOCKS), "lock-"));
      commit(session, create(lockRequests.peekLast(), "10.0.0.1", true));
    }
  }

  /** The queue grows slowly. */
  private void addOrTakeTask(long session) throws Exception {
    if (!tasks.isEmpty() && random.nextInt(100) < 48) {
      commit(session, delete(tasks.remove()));
    } else {
      tasks.add(nextIn("/tasks", "task-"));
      commit(session, create(tasks.peekLast(), value(), false));
    }
  }

  private void restart(int client) throws Exception {
    List<String> owned = new ArrayList<>(tree.getEphemerals(clients[client]));
    commit(clients[client], new Operation(OpCode.closeSession, new CloseSessionTxn(owned)));
    openSession(client);
    commit(clients[client], create("/instances/host-" + client, value(), true));
  }

  private void openSession(int client) throws Exception {
    clients[client] = nextSession++;
    commit(clients[client], new Operation(OpCode.createSession, new CreateSessionTxn(30_000)));
  }

  private void createFolder(String path) throws Exception {
    commit(clients[0], create(path, "", false));
  }

  private Operation create(String path, String data, boolean isEphemeral) {
    int parentCounter = statOf(path.substring(0, path.lastIndexOf('/'))).getCversion() + 1;
    CreateTxn body = new CreateTxn(path, data.getBytes(UTF_8), Ids.OPEN_ACL_UNSAFE, isEphemeral, parentCounter);
    return new Operation(OpCode.create2, body);
  }

  private Operation setData(String path, String data) {
    return new Operation(OpCode.setData, new SetDataTxn(path, data.getBytes(UTF_8), statOf(path).getVersion() + 1));
  }

  private Operation setAcl(String path, int user) {
    List<ACL> acl = List.of(Ids.READ_ACL_UNSAFE.get(0), new ACL(Perms.ALL, new Id("digest", "user-" + user + ":hash")));
    return new Operation(OpCode.setACL, new SetACLTxn(path, acl, statOf(path).getAversion() + 1));
  }

  private Operation check(String path) {
    return new Operation(OpCode.check, new CheckVersionTxn(path, statOf(path).getVersion() + 1));
  }

  private Operation delete(String path) {
    return new Operation(OpCode.delete, new DeleteTxn(path));
  }

  private StatPersisted statOf(String path) {
    return tree.getNode(path).stat;
  }

  private String nextIn(String parent, String prefix) {
    return String.format("%s/%s%010d", parent, prefix, statOf(parent).getCversion());
  }

  private String anySetting() {
    return settings.get(random.nextInt(settings.size()));
  }

  /** About 100 bytes on average. */
  private String value() {
    String tags = "\"blue\",".repeat(random.nextInt(14));
    return "{\"id\":\"" + Long.toHexString(random.nextLong()) + "\",\"weight\":100,\"tags\":[" + tags + "\"eu\"]}";
  }
}
