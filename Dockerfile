# Any image with Node 20.19 or later, npm and a `node` user will do.
ARG BASE=node:24-slim

FROM ${BASE} AS build
WORKDIR /app
COPY package.json package-lock.json .npmrc ./
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM ${BASE}
ENV NODE_ENV=production TUMBLEDOWN_DATA_DIR=/data TUMBLEDOWN_ADDRESS_FILE=/data/address
# Without this, glibc keeps much of the memory that large worlds and uploads have freed.
ENV MALLOC_MMAP_THRESHOLD_=131072
WORKDIR /app
COPY --from=build /app/package.json /app/LICENSE ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
# The link makes /data the default folder too, in case the variable is passed blank.
RUN mkdir /data && chown node:node /data && ln -s /data data
USER node
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
  CMD ["node", "-e", "http.get(fs.readFileSync(process.env.TUMBLEDOWN_ADDRESS_FILE) + 'healthz', (r) => process.exit(r.statusCode === 200 ? 0 : 1))"]
ENTRYPOINT ["node", "dist/server/main.js"]
