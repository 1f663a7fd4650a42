import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.jute.BinaryOutputArchive;
import org.apache.jute.Record;
import org.apache.zookeeper.ZooDefs.OpCode;
import org.apache.zookeeper.server.DataTree;
import org.apache.zookeeper.server.Request;
import org.apache.zookeeper.server.persistence.FileTxnSnapLog;
import org.apache.zookeeper.txn.MultiTxn;
import org.apache.zookeeper.txn.Txn;
import org.apache.zookeeper.txn.TxnDigest;
import org.apache.zookeeper.txn.TxnHeader;

/** Applies transactions to ZooKeeper's own tree, and writes them with its own classes, as a server does. */
class DataFolderWriter {
  record Operation(int type, Record body) {}

  private static final int DIGEST_VERSION = 2;
  private static final long START_TIME = 1_700_000_000_000L;
  private static final int MS_PER_TRANSACTION = 10;

  final DataTree tree = new DataTree();
  long zxid = 1L << 32;
  private final ConcurrentHashMap<Long, Integer> sessions = new ConcurrentHashMap<>();
  private final FileTxnSnapLog files;
  private boolean isLogging;

  DataFolderWriter(File folder) throws IOException {
    files = new FileTxnSnapLog(folder, folder);
  }

  void commit(long session, Operation operation) throws Exception {
    int counter = (int) ++zxid;
    TxnHeader header = new TxnHeader(session, counter, zxid, START_TIME + (long) counter * MS_PER_TRANSACTION, operation.type);
    files.processTransaction(header, tree, sessions, operation.body);
    if (!isLogging) return;
    Request request = new Request(session, counter, operation.type, header, operation.body, zxid);
    if (operation.type != OpCode.error) request.setTxnDigest(new TxnDigest(DIGEST_VERSION, tree.getTreeDigest()));
    files.append(request);
  }

  /** What came before the first snapshot is not logged, as if it had been purged. */
  void takeSnapshot() throws IOException {
    files.save(tree, sessions, false);
    isLogging = true;
  }

  void rollLog() throws IOException {
    files.rollLog();
    files.commit();
  }

  static Operation multi(Operation... operations) throws IOException {
    List<Txn> parts = new ArrayList<>();
    for (Operation operation : operations) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      operation.body.serialize(BinaryOutputArchive.getArchive(bytes), "request");
      parts.add(new Txn(operation.type, bytes.toByteArray()));
    }
    return new Operation(OpCode.multi, new MultiTxn(parts));
  }
}
