/** The internals of node-zookeeper-client 1.1.3 that the driver touches. The package publishes no types for them. */

declare module 'node-zookeeper-client/lib/jute/index.js' {
  export interface JuteRecord {
    byteLength(): number;
    /** Returns the number of bytes written. */
    serialize(buffer: Buffer, offset: number): number;
  }

  /** A `long` is 8 big-endian bytes. A `buffer` that is not a Buffer is written as null. */
  export type FieldType = 'int' | 'boolean' | 'ustring' | 'buffer';

  export interface RecordClass<Fields extends unknown[]> {
    new (...fields: Fields): JuteRecord;
    /** The base class, which the package does not export by name. */
    super_: new (
      specification: { name: string; type: FieldType }[],
      fields: unknown[],
    ) => JuteRecord;
  }

  const jute: {
    PROTOCOL_VERSION: number;
    XID_NOTIFICATION: number;
    XID_PING: number;
    XID_AUTHENTICATION: number;
    OP_CODES: Record<
      | 'CREATE'
      | 'DELETE'
      | 'EXISTS'
      | 'GET_DATA'
      | 'SET_DATA'
      | 'GET_ACL'
      | 'SET_ACL'
      | 'GET_CHILDREN'
      | 'SYNC'
      | 'PING'
      | 'GET_CHILDREN2'
      | 'CHECK'
      | 'MULTI'
      | 'AUTH'
      | 'CLOSE_SESSION'
      | 'ERROR',
      number
    >;
    protocol: {
      ConnectRequest: RecordClass<[version: number, lastZxid: Buffer, timeout: number, id: Buffer, password: Buffer]>;
      AuthPacket: RecordClass<[type: number, scheme: string, credentials: Buffer]>;
      ExistsRequest: RecordClass<[path: string, watch: false]>;
      GetDataRequest: RecordClass<[path: string, watch: boolean]>;
      GetChildren2Request: RecordClass<[path: string, watch: false]>;
      GetACLRequest: RecordClass<[path: string]>;
    };
  };
  export default jute;
}

declare module 'node-zookeeper-client/lib/Exception.js' {
  const codes: Record<
    | 'OK'
    | 'CONNECTION_LOSS'
    | 'UNIMPLEMENTED'
    | 'BAD_ARGUMENTS'
    | 'NO_NODE'
    | 'NO_AUTH'
    | 'BAD_VERSION'
    | 'NO_CHILDREN_FOR_EPHEMERALS'
    | 'NODE_EXISTS'
    | 'NOT_EMPTY'
    | 'SESSION_EXPIRED'
    | 'INVALID_ACL'
    | 'AUTH_FAILED',
    number
  >;
  export default codes;
}
