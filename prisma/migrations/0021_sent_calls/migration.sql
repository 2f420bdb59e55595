CREATE TABLE "SentCall" (
    "id" TEXT NOT NULL,
    "workerId" TEXT NOT NULL,
    "taskId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "model" TEXT NOT NULL,
    "inputTokens" INTEGER,
    "outputTokens" INTEGER,
    "cost" DOUBLE PRECISION NOT NULL,

    CONSTRAINT "SentCall_pkey" PRIMARY KEY ("id")
);

ALTER TABLE "SentCall" ADD CONSTRAINT "SentCall_taskId_fkey" FOREIGN KEY ("taskId") REFERENCES "Task"("id") ON DELETE CASCADE ON UPDATE CASCADE;
