apiVersion: v2
name: zoodeck
description: A live console for Apache ZooKeeper
version: 0.1.0
appVersion: 0.1.0
