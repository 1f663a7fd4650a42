# From the top of a checkout: docker build --file deploy/Dockerfile --tag zoodeck .
ARG NODE_IMAGE=node:26-slim

FROM ${NODE_IMAGE} AS build
ENV NEXT_TELEMETRY_DISABLED=1
WORKDIR /src
COPY .npmrc package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm pack

# The package has no lock file. With the checkout's, the image gets the versions that were tested.
WORKDIR /opt/zoodeck
RUN tar -xzf /src/zoodeck-*.tgz --strip-components=1 \
  && cp /src/package-lock.json . \
  && npm ci --omit=dev --ignore-scripts \
  && chmod +x dist/cli.js
# Next brings its compiler and a test runner along. Serving built pages needs neither.
RUN rm -rf node_modules/@next/swc-* node_modules/@playwright node_modules/playwright*

FROM ${NODE_IMAGE}
COPY --from=build /opt/zoodeck /opt/zoodeck
RUN ln -s /opt/zoodeck/dist/cli.js /usr/local/bin/zoodeck \
  && install -d -m 700 -o 1000 -g 1000 /data
# This makes /data/zoodeck the data folder of the dashboard and of every command.
ENV XDG_DATA_HOME=/data
VOLUME /data
# The base image's user "node", by number so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 9180
ENTRYPOINT ["zoodeck"]
CMD ["serve", "--host", "0.0.0.0"]
